"""Writes the built-in tables from the packages that ship them. Needs scikit-learn, pandas and tzdata."""

import math
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import pandas as pd
from sklearn import datasets
from sklearn.metrics.pairwise import haversine_distances
from sklearn.utils import Bunch

OUTPUT_DIRECTORY = Path(__file__).parent
EARTH_RADIUS_KM = 6371
CITIES = """Amsterdam Athens Berlin Bucharest Budapest Copenhagen Dublin Helsinki Istanbul Kyiv Lisbon London Madrid
Oslo Paris Prague Rome Stockholm Warsaw Zurich""".split()


def write_table(name: str, table: pd.DataFrame) -> None:
    table.to_csv(OUTPUT_DIRECTORY / f"{name}.csv", index=False, float_format="%.10g")


def build_labeled_table(dataset: Bunch, feature_names: list[str], label_name: str, classes: Sequence) -> pd.DataFrame:
    table = dataset.data.set_axis(feature_names, axis=1)
    table[label_name] = [classes[class_index] for class_index in dataset.target]
    return table


def parse_angle(text: str, degree_digit_count: int) -> float:
    """Converts the time zone database's ±DDMM[SS] or ±DDDMM[SS] to radians."""
    sign = -1 if text[0] == "-" else 1
    digits = text[1:]
    degrees = int(digits[:degree_digit_count])
    minutes = int(digits[degree_digit_count : degree_digit_count + 2])
    seconds = int(digits[degree_digit_count + 2 :] or 0)
    return math.radians(sign * (degrees + minutes / 60 + seconds / 3600))


def compute_city_distances() -> pd.DataFrame:
    """Returns the great-circle distances between CITIES, in kilometers."""
    zone_table_path = files("tzdata") / "zoneinfo" / "zone.tab"
    zones = pd.read_csv(zone_table_path, sep="\t", comment="#", names=["country", "coordinates", "zone", "comment"])
    coordinates = zones.set_index("zone").coordinates[[f"Europe/{city}" for city in CITIES]]
    angle_texts = coordinates.str.extract(r"([+-]\d+)([+-]\d+)").to_numpy()
    angles = [[parse_angle(latitude, 2), parse_angle(longitude, 3)] for latitude, longitude in angle_texts]
    distances = (EARTH_RADIUS_KM * haversine_distances(angles)).round().astype(int)
    return pd.DataFrame(distances, index=CITIES, columns=CITIES)


iris = datasets.load_iris(as_frame=True)
iris_names = [name.removesuffix(" (cm)") for name in iris.feature_names]
write_table("iris", build_labeled_table(iris, iris_names, "species", iris.target_names))

wine = datasets.load_wine(as_frame=True)
wine_names = [
    name.replace("od280/od315_of_diluted_wines", "OD280/OD315").replace("_", " ") for name in wine.feature_names
]
write_table("wine", build_labeled_table(wine, wine_names, "cultivar", ["cultivar 1", "cultivar 2", "cultivar 3"]))

pixel_names = [f"pixel {row},{column}" for row in range(1, 9) for column in range(1, 9)]
write_table("digits", build_labeled_table(datasets.load_digits(as_frame=True), pixel_names, "digit", range(10)))

write_table("linnerud", datasets.load_linnerud(as_frame=True).frame.rename(columns=str.lower))

compute_city_distances().to_csv(OUTPUT_DIRECTORY / "cities.csv")
