"""Handing work to someone else: pages that stand alone, and notebooks that stay true."""
