//! Loads a C library at run time, so that a missing one is a line in the report and not a failed build.

use libloading::Library;

/// Looks in the `lib` folder under the variable's value if it is set, and otherwise wherever the system does.
pub fn open(file: &str, folder_variable: &str) -> Result<&'static Library, String> {
    let path = std::env::var_os(folder_variable)
        .map_or(file.into(), |folder| std::path::Path::new(&folder).join("lib").join(file));
    let library = unsafe { Library::new(path) }
        .map_err(|error| format!("{error}; install it, or set {folder_variable}"))?;
    Ok(Box::leak(Box::new(library)))
}

/// Declares a struct of C functions, and a `load` that finds each by the name that `rename` gives it.
macro_rules! functions {
    ($table:ident { $($name:ident: fn($($argument:ty),*) $(-> $result:ty)?,)* }) => {
        #[allow(non_snake_case)]
        #[derive(Clone, Copy)]
        struct $table {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl $table {
            fn load(library: &'static libloading::Library, rename: fn(&str) -> &str) -> Result<Self, String> {
                Ok(Self {
                    $($name: *unsafe { library.get(rename(stringify!($name)).as_bytes()) }.map_err(|error| error.to_string())?,)*
                })
            }
        }
    };
}

pub(crate) use functions;

pub type Handle = *mut std::ffi::c_void;
