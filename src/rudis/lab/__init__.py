"""The balance lab: reports on one set of rules, and sweeps over many."""
