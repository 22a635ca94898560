"""The files with which a new course begins its first term."""

POLICY = """\
# The rules of your syllabus. Remove the # before each line that you want. See docs/reference/policy.md.

# timezone: Europe/Berlin     # needed as soon as a week has a due time
grace_minutes: 15             # an upload or a fetch this soon after the due time counts as on time
# late_percent_per_day: 10    # of the points earned, for each day begun
# late_percent_most: 50
# close_after_days: 3         # later work does not count, and feedback then shows the hidden tests' inputs
# slip_days: 3                # free days of lateness, for the whole term
# missing: zero               # no work gets 0; otherwise it gets no grade
# drop_lowest: 1              # weeks that the total leaves out
# lms_late_penalty: false     # the LMS takes no late penalty of its own

# weeks:
#   1: {due: 2027-04-12 17:00}
#   2: {due: 2027-04-19 17:00, written_points: 10}
#   3: {due: 2027-04-26 17:00, closes: 2027-04-30 17:00, sections: {Evening: 2027-04-27 17:00}}
"""

STAFF = """\
# Add a row for each member of staff who signs in to the course server. The role is assistant or lecturer.
id,name,email,role
"""

ROSTER = """\
# Add a row for each student below the headings. Only the id is needed. With no rows this file is not used.
# repo is the address that `collect` fetches. status may be dropped. slip days replaces the policy's number.
# More columns can name a week: extension 3 or group 3 or submitted 3.
id,name,email,section,repo,status,slip days
"""
