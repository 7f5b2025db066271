//! A Python script that reads the cleaned table, prepares it alike, and runs the method in a Python library.

use crate::base::Result;
use crate::export::cleaned_table::{CleanedFeature, CleanedTable, get_cleaned_table_name};
use crate::export::generate_methods_text;
use crate::export::python::{format_comment, format_indices, format_list, format_number, format_string, format_value};
use crate::fit::Fit;
use crate::preprocessing::{Input, Logarithm, MissingValuePolicy, PreparedData, RowNorm};
use crate::table::Scaling;

/// The functions that a script may need, which are included if it calls them.
const HELPERS: &str = include_str!("helpers.py");

/// Returns a script that repeats `fit`, or `None` if no library has the method. Its header calls the data `data_name`.
pub fn generate_script(fit: &Fit, data_name: &str) -> Result<Option<String>> {
    let Some(model) = fit.model.as_python_export() else { return Ok(None) };
    let method_code = model.generate_python();
    let table = CleanedTable::new(fit);
    let mut sections = vec![generate_reading(fit, &table)?];
    sections.push(match &fit.data.input {
        Input::Features(_) => generate_matrix("X", &table) + &generate_preprocessing(&fit.data, &table.features),
        Input::Distances(_) if fit.data.similarities.is_some() => {
            let distances = "D = np.sqrt(np.maximum(np.diag(S)[:, None] + np.diag(S) - 2 * S, 0))\n";
            generate_matrix("S", &table) + if contains_identifier(&method_code, "D") { distances } else { "" }
        }
        Input::Distances(_) => generate_matrix("D", &table),
        Input::Documents(_) => "from sklearn.feature_extraction.text import TfidfVectorizer\n\n\
            # The table holds each text's terms, in lower case and without stop words.\n\
            X = TfidfVectorizer(analyzer=str.split).fit_transform(record[1] for record in records)\n"
            .into(),
    });
    sections.extend(table.label.map(|_| "classes = encode_classes([record[-1] for record in records])\n".into()));
    let used_params =
        fit.params.params.iter().filter(|param| param.name != "dims" && contains_identifier(&method_code, param.name));
    let assignments: String =
        used_params.map(|param| format!("{} = {}\n", param.name, format_value(&param.value))).collect();
    sections.push(format!("dims = {}\n{assignments}", fit.get_axis_count()));
    sections.push(method_code.trim().to_owned() + "\n");
    sections.push("np.savetxt(sys.stdout, Y, delimiter=\",\", fmt=\"%.17g\")\n".into());
    let body = sections.join("\n");

    let helpers = select_helpers(&body);
    let argument = if get_cleaned_table_name(fit).is_some() { " [CLEANED_TABLE]" } else { "" };
    Ok(Some(format!(
        "# Prints a line of coordinates for each row in the fit: python THIS_SCRIPT{argument} > coordinates.csv\n\
        # An axis may come out mirrored. Iterative methods and approximations agree in kind, not digit for digit.\n\
        #\n{}\nimport csv\nimport sys\nfrom pathlib import Path\n\nimport numpy as np\n\n\n{helpers}{body}",
        format_comment(&generate_methods_text(fit, data_name))
    )))
}

/// Returns the definitions in `HELPERS` that `code` calls, directly or through one another.
fn select_helpers(code: &str) -> String {
    let mut selected = String::new();
    // A helper calls only those above it.
    for definition in HELPERS.trim().rsplit("\n\n\n") {
        let name = definition.trim_start_matches("def ").split('(').next().unwrap_or_default();
        let call = format!("{name}(");
        if code.contains(&call) || selected.contains(&call) {
            selected = format!("{definition}\n\n\n{selected}");
        }
    }
    selected
}

fn contains_identifier(code: &str, name: &str) -> bool {
    code.split(|character: char| !character.is_alphanumeric() && character != '_').any(|word| word == name)
}

/// Defines `records`, the cleaned table's rows as lists of strings.
fn generate_reading(fit: &Fit, table: &CleanedTable) -> Result<String> {
    let Some(file_name) = get_cleaned_table_name(fit) else {
        let bytes = table.to_csv()?;
        let text = String::from_utf8_lossy(&bytes);
        let lines = format_list(text.trim_start_matches('\u{feff}').split_inclusive('\n').map(format_string));
        return Ok(format!("lines = {lines}\nheader, *records = csv.reader(lines)\n"));
    };
    Ok(format!(
        "path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name({})\n\
        records = read_cleaned_table(path, row_count={}, column_count={})\n",
        format_string(file_name),
        fit.data.table_rows.len(),
        table.list_column_names().len()
    ))
}

/// Defines the matrix `variable` from the table's features, and checks that they are the exported numbers.
fn generate_matrix(variable: &str, table: &CleanedTable) -> String {
    let values = table.features.iter().flat_map(|feature| feature.values.iter());
    let checksum: f64 = values.filter(|value| !value.is_nan()).map(|value| value.abs()).sum();
    format!(
        "{variable} = parse_matrix(records, column_count={}, checksum={})\n",
        table.features.len(),
        format_number(checksum)
    )
}

fn generate_preprocessing(data: &PreparedData, features: &[CleanedFeature]) -> String {
    let options = &data.options;
    let fitted: Vec<&CleanedFeature> = features.iter().filter(|feature| feature.is_fitted).collect();
    let list_indices = |predicate: fn(&CleanedFeature) -> bool| {
        format_indices(&(0..features.len()).filter(|&index| predicate(&features[index])).collect::<Vec<_>>())
    };
    let mut code = String::new();
    if let Some(row_norm) = options.row_norm {
        let function = if row_norm == RowNorm::Sum { "normalize_row_sums" } else { "normalize_row_lengths" };
        let indices = list_indices(|feature| feature.is_row_normalized);
        code += &format!("normalized = {indices}\nX[:, normalized] = {function}(X[:, normalized])\n");
    }
    if fitted.len() < features.len() {
        code += &format!("fitted = {}\nX = X[:, fitted]\n", list_indices(|feature| feature.is_fitted));
    }
    code += &format!("names = {}\n", format_list(fitted.iter().map(|feature| format_string(&feature.name))));
    if let Some(logarithm) = options.logarithm {
        // The one-hot columns come last.
        let numeric_count = fitted.iter().filter(|feature| !feature.is_one_hot).count();
        let target = if numeric_count == fitted.len() { "X".into() } else { format!("X[:, :{numeric_count}]") };
        let function = if logarithm == Logarithm::Log { "log" } else { "log1p" };
        code += &format!("{target} = np.{function}({target})\n");
    }
    code += &match options.missing_value_policy {
        _ if !data.schema.has_missing_values && !options.one_hot => String::new(),
        MissingValuePolicy::LowRank => format!("X = impute_low_rank(X, {})\n", options.imputation_rank),
        _ => "X = impute_mean(X)\n".into(),
    };
    code + match options.scaling {
        Scaling::None => "",
        Scaling::Standard => "X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)\n",
        Scaling::MinMax => "X = (X - X.min(axis=0)) / np.ptp(X, axis=0)\n",
    }
}
