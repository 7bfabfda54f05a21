//! Fogline for Node and browsers
