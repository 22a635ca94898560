"""Make and check a course: stubs, verification, releases and samples."""
