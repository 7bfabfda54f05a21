//! Imports, bakes and exports for the playground, off its main thread
