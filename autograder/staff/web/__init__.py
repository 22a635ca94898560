"""The marking desk: a web app that calls only the API."""
