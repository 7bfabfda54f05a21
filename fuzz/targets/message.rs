#![no_main]

fogline_fuzz::target!();
