//! Records: the form in which saves and messages hold the crate's public types.
//!
//! They are written by postcard, which stores no names, so the order of a record's fields is the format. A field that
//! is added to a public type therefore does not change the format unseen: its record stops compiling.

/// Declares a record with the fields of a type, and the conversions both ways.
macro_rules! record {
    ($record:ident for $type:ident { $($field:ident: $kind:ty),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) struct $record {
            $($field: $kind),*
        }

        impl From<$type> for $record {
            fn from($type { $($field),* }: $type) -> Self {
                Self { $($field: $field.into()),* }
            }
        }

        impl From<$record> for $type {
            fn from($record { $($field),* }: $record) -> Self {
                Self { $($field: $field.into()),* }
            }
        }
    };
}
pub(crate) use record;

/// The records of `items`, or the items of records.
pub(crate) fn convert<A: Into<B>, B>(items: impl IntoIterator<Item = A>) -> Vec<B> {
    items.into_iter().map(Into::into).collect()
}

pub(crate) fn to_bytes(record: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(record).expect("every list of a record has a known length")
}
