//! What crosses the boundary: pointers come in, and errors go out. Panics do not.

use fogline::{Error, Result};
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last call that failed on this thread did so. It lasts until another fails.
#[unsafe(no_mangle)]
pub extern "C" fn fogline_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs `call`, and keeps the message of its error or its panic.
fn guard<T>(call: impl FnOnce() -> Result<T>) -> Option<T> {
    let message = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref().copied()).unwrap_or("no cause was given");
            format!("internal error in Fogline: {cause}")
        }
    };
    // This fails only while the thread ends, when nobody is left to ask.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    None
}

pub fn attempt(call: impl FnOnce() -> Result<()>) -> bool {
    guard(call).is_some()
}

/// A new handle, or null.
pub fn create<T>(call: impl FnOnce() -> Result<T>) -> *mut T {
    guard(call).map_or(std::ptr::null_mut(), |value| Box::into_raw(Box::new(value)))
}

pub unsafe fn destroy<T>(handle: *mut T) {
    if !handle.is_null() {
        guard(|| {
            drop(unsafe { Box::from_raw(handle) });
            Ok(())
        });
    }
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

fn null(name: &str) -> Error {
    Error::Invalid(format!("{name} is NULL"))
}

pub unsafe fn handle<'a, T>(name: &str, pointer: *mut T) -> Result<&'a mut T> {
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

pub unsafe fn slice<'a, T>(name: &str, pointer: *const T, count: usize) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(Error::TooLarge(format!("{count} {name} cannot be in memory")))
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(null(name));
    }
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| Error::Invalid(format!("{name} is not UTF-8")))
}

/// JSON text, where null and the empty string are an empty object.
pub unsafe fn json<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    let given = if pointer.is_null() { "" } else { unsafe { text(name, pointer) }? };
    Ok(if given.is_empty() { "{}" } else { given })
}

/// Writes a result to the caller's memory, which need not be initialised.
pub unsafe fn put<T>(out: *mut T, value: T) -> Result<()> {
    if out.is_null() {
        return Err(null("the pointer for the result"));
    }
    unsafe { out.write(value) };
    Ok(())
}

/// The same for a result that the caller may pass over with null.
pub unsafe fn put_if_wanted<T>(out: *mut T, value: T) -> Result<()> {
    if out.is_null() { Ok(()) } else { unsafe { put(out, value) } }
}

/// Hands back a list that outlives the call.
pub unsafe fn lend<T>(items: &[T], out: *mut *const T, count: *mut usize) -> Result<()> {
    unsafe { put(out, items.as_ptr()).and_then(|()| put(count, items.len())) }
}

/// Keeps `items` in `store`, and hands them back.
pub unsafe fn keep<T>(
    store: &mut Vec<T>,
    items: Vec<T>,
    out: *mut *const T,
    count: *mut usize,
) -> Result<()> {
    *store = items;
    unsafe { lend(store, out, count) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let last = || unsafe { text("error", fogline_last_error()) }.unwrap().to_owned();
        assert!(!attempt(|| panic!("out of cheese")));
        assert_eq!(last(), "internal error in Fogline: out of cheese");
        assert!(create::<u8>(|| panic!("tile {}", last().len())).is_null());
        assert!(last().ends_with("tile 40"));
    }
}
