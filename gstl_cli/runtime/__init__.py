"""What every part needs and none owns: errors, array types, safe writes, workers."""
