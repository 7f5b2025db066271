//! The JavaScript interface, and its TypeScript declarations.

#[cfg(target_arch = "wasm32")]
mod bindings;
#[cfg(target_arch = "wasm32")]
mod file_bindings;
#[cfg(test)]
mod type_declarations;
