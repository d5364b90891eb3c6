//! Files as each released version stored them.
