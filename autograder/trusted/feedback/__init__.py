"""Turn evidence into points and English. These functions are pure, and `check` and `grade` share them."""
