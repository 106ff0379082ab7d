"""Sets Python up for one program, and runs it under the engine's scheduler."""
