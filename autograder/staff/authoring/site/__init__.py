"""The course as a static site: handouts, quick checks, due times, and any pages that the course adds."""
