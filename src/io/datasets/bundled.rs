//! The tables under `assets/`, compiled into the crate. `assets/README.md` credits their authors.

use crate::base::Result;
use crate::io::datasets::dataset::{Dataset, OTHER_GROUP, REAL_DATA_GROUP};
use crate::io::read_table;
use crate::params::Options;
use crate::table::{Scaling, Table, TableKind, Values};

const MAX_DIGIT_INTENSITY: f64 = 16.0;

pub const IRIS: Dataset = Dataset {
    id: "iris",
    name: "Iris",
    group: REAL_DATA_GROUP,
    description: "Four measurements, in cm, of flowers from three species (Anderson and Fisher, 1936).",
    build: |_| read_asset(include_bytes!("../../../assets/iris.csv"), Scaling::None),
};

pub const WINE: Dataset = Dataset {
    id: "wine",
    name: "Wine",
    group: REAL_DATA_GROUP,
    description: "Chemistry of wines from three cultivars, in very different units (Forina and others).",
    build: |_| read_asset(include_bytes!("../../../assets/wine.csv"), Scaling::Standard),
};

pub const DIGITS: Dataset = Dataset {
    id: "digits",
    name: "Digits",
    group: REAL_DATA_GROUP,
    description: "Handwritten digits of 8 × 8 pixels, each from 0 to 1 (Alpaydin and Kaynak, 1998).",
    build: |_| {
        let mut table = read_asset(include_bytes!("../../../assets/digits.csv"), Scaling::None)?;
        for column in &mut table.columns {
            if let Values::Numeric(pixels) = &mut column.values {
                pixels.iter_mut().for_each(|pixel| *pixel /= MAX_DIGIT_INTENSITY);
            }
        }
        Ok(Table { table_kind: TableKind::Images { width: 8 }, ..table })
    },
};

pub const FITNESS: Dataset = Dataset {
    id: "fitness",
    name: "Fitness",
    group: REAL_DATA_GROUP,
    description: "Two blocks, three exercises and three body measurements, for twenty men at a fitness club (Linnerud).",
    build: |_| read_asset(include_bytes!("../../../assets/linnerud.csv"), Scaling::Standard),
};

pub const RATINGS: Dataset = Dataset {
    id: "ratings",
    name: "Film ratings",
    group: OTHER_GROUP,
    description: "Made-up ratings of three science-fiction films and three comedies; 0 means unseen.",
    build: |_| read_asset(include_bytes!("../../../assets/ratings.csv"), Scaling::None),
};

pub const CITIES: Dataset = Dataset {
    id: "cities",
    name: "City distances",
    group: OTHER_GROUP,
    description: "Kilometres, as the crow flies, between twenty European cities (places from the IANA time zone database).",
    build: |_| read_asset(include_bytes!("../../../assets/cities.csv"), Scaling::None),
};

fn read_asset(bytes: &[u8], default_scaling: Scaling) -> Result<Table> {
    Ok(Table {
        default_scaling,
        source: None,
        notes: Vec::new(),
        ..read_table(bytes, "a built-in table", &Options::new())?
    })
}
