//! Files as this release wrote and read them.
