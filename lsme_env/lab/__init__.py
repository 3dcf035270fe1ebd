"""The word-learning lab: child studies as designs, and cohorts of learners that take part in them."""
