//! The name of a fitted axis, and the statistic that its title shows.

use std::fmt;

use crate::base::format::format_percent;

/// It is displayed as the axis's title, such as "PC1 (92.5 %)".
#[derive(Clone, Debug, PartialEq)]
pub struct AxisLabel {
    /// Identifies the axis in exported tables.
    pub name: String,
    pub statistic: Option<AxisStatistic>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AxisStatistic {
    /// The axis's fraction of the sum of all eigenvalues.
    Ratio(f64),
    Correlation(f64),
}

impl AxisLabel {
    pub fn from_name(name: String) -> Self {
        Self { name, statistic: None }
    }

    /// Returns `axis_count` labels named `prefix` and a number from 1.
    pub fn list_numbered(prefix: &str, axis_count: usize) -> Vec<Self> {
        (1..=axis_count).map(|number| Self::from_name(format!("{prefix}{number}"))).collect()
    }

    /// Returns one numbered label per entry of `statistics`.
    pub fn list_with_statistics(prefix: &str, statistics: impl IntoIterator<Item = AxisStatistic>) -> Vec<Self> {
        let create_label = |(number, statistic)| Self { name: format!("{prefix}{number}"), statistic: Some(statistic) };
        (1_usize..).zip(statistics).map(create_label).collect()
    }
}

impl fmt::Display for AxisLabel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.name;
        match self.statistic {
            None => write!(formatter, "{name}"),
            Some(AxisStatistic::Ratio(ratio)) => write!(formatter, "{name} ({})", format_percent(ratio)),
            Some(AxisStatistic::Correlation(correlation)) => write!(formatter, "{name} (r = {correlation:.2})"),
        }
    }
}
