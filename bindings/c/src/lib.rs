//! Fogline as a C library
