//! Keeps `types.d.ts`, which the package ships, equal to the Rust types. `make types` rewrites it.

use ts_rs::{Config, TS, TypeVisitor};

use crate::methods::MethodInfo;
use crate::params::Options;
use crate::table::{CellEdit, ColumnValues, Note, Role, Summary};
use crate::workspace::{ExportCapabilities, Snapshot, TableRequest, ViewRequest};

#[derive(Default)]
struct Declarations(std::collections::BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        if self.0.insert(T::ident(&config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn types_file_is_current() {
    let mut visitor = Declarations::default();
    visitor.visit::<crate::fit::Reduction>();
    visitor.visit::<crate::io::datasets::Dataset>();
    visitor.visit::<crate::io::file_grid::GridDescription>();
    visitor.visit::<crate::io::file_grid::GridWindow>();
    visitor.visit::<crate::io::reading::Reading>();
    visitor.visit::<crate::methods::preset::ResolvedPreset>();
    visitor.visit::<CellEdit>();
    visitor.visit::<ColumnValues>();
    visitor.visit::<MethodInfo>();
    visitor.visit::<Note>();
    visitor.visit::<Options>();
    visitor.visit::<Snapshot>();
    visitor.visit::<ExportCapabilities>();
    visitor.visit::<TableRequest>();
    visitor.visit::<Role>();
    visitor.visit::<Summary>();
    visitor.visit::<ViewRequest>();
    let declarations = visitor.0.into_values().collect::<Vec<_>>().join("\n");
    let lines: Vec<&str> = declarations.lines().map(str::trim_end).collect();
    let expected = format!("// Generated from the Rust types by `make types`.\n\n{}\n", lines.join("\n"));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/wasm/types.d.ts");
    if std::env::var_os("WRITE_TYPES").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "src/wasm/types.d.ts is out of date: run `make types`");
}
