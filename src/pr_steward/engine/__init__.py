"""The round, the sweep and the gate that every effect passes."""
