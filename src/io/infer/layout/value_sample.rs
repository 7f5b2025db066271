//! A sample of a region's numbers, from which its orientation is inferred.

use crate::base::median::compute_median;
use crate::base::number_parsing::parse_number;
use crate::io::cells::Row;

const MAX_ROW_COUNT: usize = 60;

/// Evenly spaced rows of some columns, on a logarithmic scale so that a few large values do not dominate.
pub struct ValueSample {
    /// NaN marks a cell that is not a number.
    columns: Vec<Vec<f64>>,
}

/// The fractions of a sample's variance that the means of its rows and of its columns explain.
pub struct MainEffects {
    pub row_fraction: f64,
    pub column_fraction: f64,
}

impl MainEffects {
    pub fn do_rows_dominate(&self) -> bool {
        self.row_fraction > 2.0 * self.column_fraction
    }
}

impl ValueSample {
    pub fn new(body: &[Row], columns: &[usize]) -> Self {
        let rows = body.iter().step_by(body.len().div_ceil(MAX_ROW_COUNT));
        let parse_column = |&column: &usize| -> Vec<f64> {
            rows.clone().map(|row| parse_number(row.get(column)).unwrap_or(f64::NAN)).collect()
        };
        let mut columns: Vec<Vec<f64>> = columns.iter().map(parse_column).collect();
        let mut magnitudes: Vec<f64> =
            columns.iter().flatten().map(|value| value.abs()).filter(|&value| value > 0.0).collect();
        magnitudes.sort_unstable_by(f64::total_cmp);
        // Below the first decile, the scale is linear.
        let unit = magnitudes.get(magnitudes.len() / 10).copied().unwrap_or(1.0);
        columns.iter_mut().flatten().for_each(|value| *value = (*value / unit).asinh());
        Self { columns }
    }

    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    pub fn compute_main_effects(&self) -> MainEffects {
        let grand_mean = compute_mean(self.columns.iter().flatten().copied());
        let compute_variance =
            |values: &mut dyn Iterator<Item = f64>| compute_mean(values.map(|value| (value - grand_mean).powi(2)));
        let variance = compute_variance(&mut self.columns.iter().flatten().copied());
        let mut row_means =
            (0..self.row_count()).map(|row| compute_mean(self.columns.iter().map(|column| column[row])));
        let mut column_means = self.columns.iter().map(|column| compute_mean(column.iter().copied()));
        MainEffects {
            row_fraction: compute_variance(&mut row_means) / variance,
            column_fraction: compute_variance(&mut column_means) / variance,
        }
    }

    /// Returns each column's mean.
    pub fn compute_levels(&self) -> Vec<f64> {
        self.columns.iter().map(|column| compute_mean(column.iter().copied())).collect()
    }

    /// Returns each column's correlation with the medians of the rows, or 0 where it is undefined.
    pub fn compute_agreements(&self) -> Vec<f64> {
        let list_row = |row: usize| self.columns.iter().map(move |column| column[row]);
        let medians: Vec<f64> = (0..self.row_count()).map(|row| find_median(list_row(row))).collect();
        let correlate = |column: &Vec<f64>| {
            let pairs = || column.iter().zip(&medians).filter(|(value, _)| !value.is_nan());
            let value_mean = compute_mean(pairs().map(|(&value, _)| value));
            let median_mean = compute_mean(pairs().map(|(_, &median)| median));
            let deviations = || pairs().map(|(value, median)| (value - value_mean, median - median_mean));
            let squared_norms =
                deviations().map(|(x, _)| x * x).sum::<f64>() * deviations().map(|(_, y)| y * y).sum::<f64>();
            if squared_norms > 0.0 { deviations().map(|(x, y)| x * y).sum::<f64>() / squared_norms.sqrt() } else { 0.0 }
        };
        self.columns.iter().map(correlate).collect()
    }
}

/// Ignores NaN. The median of no values is NaN.
pub fn find_median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
    if values.is_empty() { f64::NAN } else { compute_median(&mut values) }
}

/// Ignores NaN. The mean of no values is NaN.
fn compute_mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.filter(|value| !value.is_nan()).fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
