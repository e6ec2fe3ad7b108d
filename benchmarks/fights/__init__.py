"""What the benchmarks of fights share: tables laid out in the database, and pages held open at them."""
