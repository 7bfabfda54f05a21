//! The one error type of the crate.

/// Why something was refused. The message names the cause and, where there is one, the way out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option has a value that it cannot take.
    #[error("{name}: {reason}")]
    Option {
        /// The option's key, in camelCase.
        name: String,
        /// What is wrong with the value.
        reason: String,
    },
    /// Input is malformed, cut short or of a kind that is not read.
    #[error("{0}")]
    Invalid(String),
    /// Input is beyond one of the [limits](crate::limits).
    #[error("{0}")]
    TooLarge(String),
    /// Stored data comes from a later release.
    #[error(
        "this {what} has format version {found}, and this Fogline reads up to {supported}: update Fogline"
    )]
    Newer {
        /// What was being read, such as "map".
        what: &'static str,
        /// The version that it declares.
        found: u64,
        /// The latest version that this release reads.
        supported: u32,
    },
    /// A file could not be read or written.
    #[error("{0}")]
    Io(String),
    /// The device lacks something that a pass needs.
    #[error("{0}")]
    Gpu(String),
}

impl Error {
    /// A refusal of the option `name`.
    pub(crate) fn option(name: &str, reason: impl Into<String>) -> Self {
        Self::Option { name: name.into(), reason: reason.into() }
    }

    /// A refusal of malformed input.
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    /// Refuses `found` if it is a later format version than `supported`.
    pub(crate) fn check_version(what: &'static str, found: u64, supported: u32) -> Result<()> {
        match found {
            0 => Err(Self::invalid(format!("this {what} has format version 0, which never existed"))),
            _ if found > supported.into() => Err(Self::Newer { what, found, supported }),
            _ => Ok(()),
        }
    }
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;
