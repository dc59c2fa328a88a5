"""`hmn chat --web`: a local page on which to see a reply's cells, mend it and keep it as a test."""
