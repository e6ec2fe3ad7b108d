"""Templates for foes, and rolling a foe up from one."""
