//! For tests: validates shaders, and holds Rust's structs against theirs.

/// Parses and validates a shader with only the capabilities that browsers have.
pub(crate) fn validated(source: &str) -> naga::Module {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let checked = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    checked.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    module
}

/// Asserts that the struct `$name` of a module has the size of `$type`, and these fields at the same offsets.
macro_rules! assert_layout {
    ($module:expr, $name:literal, $type:ty: $($field:ident)+) => {
        let module: &naga::Module = &$module;
        let found = module.types.iter().find(|(_, found)| found.name.as_deref() == Some($name));
        let naga::TypeInner::Struct { members, span } = &found.expect($name).1.inner else { panic!($name) };
        let offsets: Vec<_> =
            members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!(offsets, [$((stringify!($field), std::mem::offset_of!($type, $field))),+]);
        assert_eq!(*span as usize, size_of::<$type>(), $name);
    };
}
pub(crate) use assert_layout;
