"""What every coach is made of: its protocols, budgets and the kernel decorator."""
