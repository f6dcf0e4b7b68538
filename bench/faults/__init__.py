"""Plants faults in the reference evaluator, and counts those that the generated suite catches."""
