"""Texts and generators that the tests of every week share."""
