# Seeds the examples of hidden tests. Keep it from students.
format: 1
seed: 738204917
