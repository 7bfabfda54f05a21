//! The Fogline playground
