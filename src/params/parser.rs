//! The parameter parser. One call declares a parameter and returns its validated value, so the two cannot disagree, and
//! a range or default can depend on earlier values.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use crate::base::format::{format_name_list, format_thousands, round_significant};
use crate::base::{Error, Message, Result};
use crate::params::{Choice, Control, Options, Param, ParamBuilder, ResolvedParams, Value};

/// The limits of a drawing.
const MAX_POINT_COORDINATE: f64 = 10.0;
const MAX_POINT_COUNT: usize = 2000;

/// A parameter's name in `Options`, and the label of its control.
type NameAndLabel = (&'static str, &'static str);
/// A position, and a class index.
type LabeledPoint = ([f64; 2], usize);

pub struct ParamParser<'a> {
    options: &'a Options,
    resolved: ResolvedParams,
    /// The error of the first invalid value.
    error: Option<Error>,
}

impl<'a> ParamParser<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, resolved: ResolvedParams::default(), error: None }
    }

    /// Returns the parameters that have been declared so far.
    pub fn params(&self) -> &[Param] {
        &self.resolved.params
    }

    /// Returns the indices in `columns` of the option `name`, a list that has not been declared yet.
    pub fn peek_columns(&self, name: &str, columns: &[String]) -> Option<Vec<usize>> {
        let selected: HashSet<String> = self.options.get(name)?.as_list()?.into_iter().collect();
        Some((0..columns.len()).filter(|&index| selected.contains(&columns[index])).collect())
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options.get(name).is_some()
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.params().iter().any(|param| param.name == name)
    }

    /// Returns the parameters, and an error if an option was unknown or invalid. An invalid value resolves to the
    /// default, so that the page can still draw every control.
    pub fn finish(self) -> (ResolvedParams, Result<()>) {
        let unknown_name_error =
            self.options.names().find(|name| !self.is_declared(name)).map(|name| Error::UnknownName {
                kind: "parameter",
                name: name.into(),
                valid_names: self.params().iter().map(|param| param.name).collect::<Vec<_>>().join(", "),
            });
        (self.resolved, unknown_name_error.or(self.error).map_or(Ok(()), Err))
    }

    /// Declares an integer. A value above `range` is clamped with a warning, and one below it is an error.
    pub fn add_integer(
        &mut self,
        names: NameAndLabel,
        range: RangeInclusive<usize>,
        default: usize,
    ) -> ParamBuilder<'_, usize> {
        let min = *range.start();
        let max = min.max(*range.end());
        let default = default.clamp(min, max);
        let parse = |value: &Value| value.as_number().filter(|number| number.fract() == 0.0 && *number >= min as f64);
        let requested =
            self.parse_option(names, &format!("a whole number from {min} up"), parse).unwrap_or(default as f64);
        if requested > max as f64 {
            self.resolved.warnings.push(Message::ParamClamped { label: names.1, requested, max });
        }
        let value = requested.min(max as f64) as usize;
        self.declare(names, Control::Integer { min, max }, default.into(), value.into(), value)
    }

    /// Declares a number above zero, with a logarithmic slider over `slider_range`.
    pub fn add_positive_number(
        &mut self,
        names: NameAndLabel,
        slider_range: RangeInclusive<f64>,
        default: f64,
    ) -> ParamBuilder<'_, f64> {
        // The default is rounded as the page displays it, so that typing it in gives the same result.
        let default = round_significant(default);
        self.add_unrounded_positive_number(names, slider_range, default)
    }

    /// Like `add_positive_number`, but keeps every digit of `default`.
    pub fn add_unrounded_positive_number(
        &mut self,
        names: NameAndLabel,
        slider_range: RangeInclusive<f64>,
        default: f64,
    ) -> ParamBuilder<'_, f64> {
        let parse = |value: &Value| value.as_number().filter(|number| *number > 0.0);
        let value = self.parse_option(names, "a number above zero", parse).unwrap_or(default);
        let control = Control::Number { min: *slider_range.start(), max: *slider_range.end(), logarithmic: true };
        self.declare(names, control, default.into(), value.into(), value)
    }

    /// Declares a number within `range`, with a linear slider.
    pub fn add_number(
        &mut self,
        names: NameAndLabel,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> ParamBuilder<'_, f64> {
        let min = *range.start();
        let max = *range.end();
        let parse = |value: &Value| value.as_number().filter(|number| range.contains(number));
        let value = self.parse_option(names, &format!("a number from {min} to {max}"), parse).unwrap_or(default);
        self.declare(names, Control::Number { min, max, logarithmic: false }, default.into(), value.into(), value)
    }

    pub fn add_bool(&mut self, names: NameAndLabel, default: bool) -> ParamBuilder<'_, bool> {
        let value = self.parse_option(names, "true or false", Value::as_bool).unwrap_or(default);
        self.declare(names, Control::Toggle, default.into(), value.into(), value)
    }

    /// Declares a choice. Each of `choices` is an id, a label and the value to return.
    pub fn add_choice<T: Copy + PartialEq>(
        &mut self,
        names: NameAndLabel,
        choices: &[(&str, &str, T)],
        default: T,
    ) -> ParamBuilder<'_, T> {
        let default_index = choices.iter().position(|(_, _, value)| *value == default).unwrap_or(0);
        let descriptions =
            choices.iter().map(|&(id, label, _)| Choice { id: id.into(), label: label.into() }).collect();
        let ParamBuilder { param, value: index } = self.add_choice_index(names, descriptions, default_index);
        ParamBuilder { param, value: choices[index].2 }
    }

    /// The part of `add_choice` that is not generic, and so is compiled once.
    fn add_choice_index(
        &mut self,
        names: NameAndLabel,
        choices: Vec<Choice>,
        default_index: usize,
    ) -> ParamBuilder<'_, usize> {
        let ids: Vec<&str> = choices.iter().map(|choice| choice.id.as_str()).collect();
        let parse = |value: &Value| value.as_id().and_then(|id| ids.iter().position(|&valid_id| valid_id == id));
        let index = self.parse_option(names, &format!("one of {}", ids.join(", ")), parse).unwrap_or(default_index);
        let default = ids[default_index].into();
        let value = ids[index].into();
        self.declare(names, Control::Choice { choices }, default, value, index)
    }

    /// Declares a non-empty list of `columns`, and returns their indices.
    pub fn add_columns(
        &mut self,
        names: NameAndLabel,
        columns: &[String],
        default: Vec<usize>,
    ) -> ParamBuilder<'_, Vec<usize>> {
        let index_by_name: HashMap<&String, usize> = columns.iter().zip(0..).collect();
        let parse = |value: &Value| -> Option<Vec<usize>> {
            value
                .as_list()
                .filter(|list| !list.is_empty())?
                .iter()
                .map(|name| index_by_name.get(name).copied())
                .collect()
        };
        let expected = format!("a list of columns out of {}", format_name_list(columns));
        let indices = self.parse_option(names, &expected, parse).unwrap_or_else(|| default.clone());
        let to_value = |indices: &[usize]| Value::List(indices.iter().map(|&index| columns[index].clone()).collect());
        let control = Control::Columns { columns: columns.to_vec() };
        self.declare(names, control, to_value(&default), to_value(&indices), indices).private()
    }

    /// Declares ranges of rows, counted from 1 and written like "3,7-10".
    pub fn add_row_ranges(&mut self, names: NameAndLabel) -> ParamBuilder<'_, Vec<RangeInclusive<usize>>> {
        let parse = |value: &Value| {
            let text = value.as_id()?;
            Some((text.split_terminator(',').map(parse_row_range).collect::<Option<Vec<_>>>()?, text))
        };
        let (ranges, text) =
            self.parse_option(names, "row numbers from 1 up, such as 3,7-10", parse).unwrap_or_default();
        self.declare(names, Control::Rows, "".into(), Value::Text(text), ranges).private()
    }

    /// Declares up to `max_count` numbers from 1 to `max`, written like "2, 4, 4". Returns them counted from 0.
    pub fn add_indices(&mut self, names: NameAndLabel, max: usize, max_count: usize) -> ParamBuilder<'_, Vec<usize>> {
        let parse = |value: &Value| {
            let text = value.as_id()?;
            let mut indices = Vec::new();
            for field in text.split([',', ' ']).filter(|field| !field.is_empty()) {
                indices.push(field.parse().ok().filter(|number| (1..=max).contains(number))? - 1);
            }
            (indices.len() <= max_count).then_some((indices, text))
        };
        let expected = format!("up to {max_count} numbers from 1 to {max}, separated by commas");
        let (indices, text) = self.parse_option(names, &expected, parse).unwrap_or_default();
        self.declare(names, Control::Indices { max }, "".into(), Value::Text(text), indices)
    }

    /// Declares a list of strings. A single value is a list of one. Returns `None` if the option is absent.
    pub fn add_text_list(&mut self, names: NameAndLabel) -> ParamBuilder<'_, Option<Vec<String>>> {
        let items = self.options.get(names.0).and_then(|value| value.as_list().or_else(|| Some(vec![value.as_id()?])));
        self.declare(names, Control::Texts, Value::List(Vec::new()), items.clone().unwrap_or_default().into(), items)
    }

    /// Declares a text, which the caller parses.
    pub fn add_text(&mut self, names: NameAndLabel, control: Control, default: &str) -> ParamBuilder<'_, String> {
        let text = self.parse_option(names, "a single text", Value::as_id).unwrap_or_else(|| default.into());
        self.declare(names, control, default.into(), text.as_str().into(), text)
    }

    /// Declares drawn points, each with a class index below `class_count`, written like "1.5,-2,0,3,4,1".
    pub fn add_points(
        &mut self,
        names: NameAndLabel,
        class_count: usize,
        default: &str,
    ) -> ParamBuilder<'_, Vec<LabeledPoint>> {
        let parse = |value: &Value| {
            let text = value.as_id()?;
            Some((parse_points(&text, class_count)?, text))
        };
        let expected = format!(
            "x, y and a class for each of up to {} points within {MAX_POINT_COORDINATE} of zero",
            format_thousands(MAX_POINT_COUNT)
        );
        let (points, text) =
            self.parse_option(names, &expected, parse).or_else(|| parse(&default.into())).unwrap_or_default();
        let control =
            Control::Points { max_coordinate: MAX_POINT_COORDINATE, class_count, max_point_count: MAX_POINT_COUNT };
        self.declare(names, control, default.into(), Value::Text(text), points)
    }

    /// Marks the parameters from index `first_index` on as configuring the preprocessing.
    pub fn mark_preprocessing(&mut self, first_index: usize) {
        self.resolved.params[first_index..].iter_mut().for_each(|param| param.is_preprocessing = true);
    }

    /// Declares `dims`, the number of coordinates.
    pub fn add_dims(&mut self, max: usize, default: usize) -> ParamBuilder<'_, usize> {
        self.add_integer(("dims", "Dimensions"), 1..=max, default).help("How many coordinates each row gets.")
    }

    pub fn add_seed(&mut self) -> ParamBuilder<'_, usize> {
        self.add_integer(("seed", "Seed"), 0..=u32::MAX as usize, 1).help("The same seed always gives the same result.")
    }

    /// Declares `rank`, the number of components that reconstructions use.
    pub fn add_rank(&mut self, max: usize, default: usize) -> usize {
        self.add_integer(("rank", "Components, m"), 1..=max, default)
            .help("The data is reconstructed from this many components.")
            .display_only_value()
    }

    /// Returns `None` if the option is absent, or if `parse` rejects it. The latter is recorded as an error.
    fn parse_option<T>(
        &mut self,
        (name, label): NameAndLabel,
        expected: &str,
        parse: impl Fn(&Value) -> Option<T>,
    ) -> Option<T> {
        let value = self.options.get(name)?;
        let parsed = parse(value);
        if parsed.is_none() {
            self.error.get_or_insert(Error::InvalidParameter {
                name: label,
                expected: expected.into(),
                actual: value.to_string(),
            });
        }
        parsed
    }

    fn declare<T>(
        &mut self,
        (name, label): NameAndLabel,
        control: Control,
        default: Value,
        value: Value,
        typed_value: T,
    ) -> ParamBuilder<'_, T> {
        let param = self.resolved.params.push_mut(Param {
            name,
            label,
            help: "",
            control,
            default,
            value,
            is_visible: true,
            is_advanced: false,
            is_preprocessing: false,
            requires_refit: true,
            is_private: false,
            is_percentage: false,
        });
        ParamBuilder { param, value: typed_value }
    }
}

/// Parses "3" or "7-10".
fn parse_row_range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    (*range.start() > 0 && !range.is_empty()).then_some(range)
}

fn parse_points(text: &str, class_count: usize) -> Option<Vec<LabeledPoint>> {
    let parse_coordinate = |field: &str| field.parse().ok().filter(|value: &f64| value.abs() <= MAX_POINT_COORDINATE);
    let parse_point = |fields: &[&str]| match fields {
        [x, y, class] => Some((
            [parse_coordinate(x)?, parse_coordinate(y)?],
            class.parse().ok().filter(|&class| class < class_count)?,
        )),
        _ => None,
    };
    let fields: Vec<&str> = text.split_terminator(',').collect();
    fields.chunks(3).map(parse_point).collect::<Option<Vec<_>>>().filter(|points| points.len() <= MAX_POINT_COUNT)
}
