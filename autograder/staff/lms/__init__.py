"""One module for each learning management system (LMS). It yields typed ids and times, and takes finished grades.

A module may have these parts:

- `claims(item)` and `read(items, context)` split a download into one entry for each attempt of each student.
- `sender(student, record)` gives the ids and the time of a submission.
- `class_list(sheet, titles)` reads the system's own list of students, and gives None for any other sheet.
- A subclass of `LmsUpload` writes the file that the system imports.
"""
