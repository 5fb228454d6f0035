"""What the most visited pages cost, beside what they cost in release 1.0.0."""
