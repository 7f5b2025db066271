//! Points that the user draws. They are the value of a parameter, so a link stores them.

use crate::io::datasets::dataset::{Dataset, SHAPES_2D_GROUP};
use crate::table::{Categories, Column, Role, Scaling, Table, Values};

const CLASS_NAMES: [&str; 3] = ["A", "B", "C"];
/// The x, y and class index of each point that is shown before the user draws.
const DEFAULT_POINTS: &str = "-5.2,-3.1,0,-4.4,-1.4,0,-3.6,-2.6,0,-2.9,-0.7,0,-2.2,-1.9,0,-1.3,0.1,0,-0.6,-1,0,\
    0.4,0.9,1,1.1,-0.3,1,1.9,1.7,1,2.8,0.6,1,3.5,2.5,1,4.3,1.5,1,5.1,3.1,1";

pub const DRAWN: Dataset = Dataset {
    id: "drawn",
    name: "Draw your own",
    group: SHAPES_2D_GROUP,
    description: "Draw, move and erase points in the input space, and the method follows.",
    build: |parser| {
        let points = parser.add_points(("points", "Points"), CLASS_NAMES.len(), DEFAULT_POINTS).value();
        let x_column = Column::new_feature("x", points.iter().map(|&([x, _], _)| x).collect());
        let y_column = Column::new_feature("y", points.iter().map(|&([_, y], _)| y).collect());
        // The order of the levels does not depend on the order of the points, so that a class keeps its color.
        let class_count = points.iter().map(|(_, class)| class + 1).max().unwrap_or(0);
        let classes = Categories {
            levels: CLASS_NAMES[..class_count].iter().map(|&name| name.into()).collect(),
            codes: points.iter().map(|&(_, class)| Some(class as u32)).collect(),
        };
        let label_column = Column { name: "class".into(), role: Role::Label, values: Values::Categorical(classes) };
        Ok(Table { default_scaling: Scaling::None, ..Table::new(vec![x_column, y_column, label_column]) })
    },
};
