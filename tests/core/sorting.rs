//! The shared sort agrees with the standard library's stable one.

use crate::base::sorting::sort_by_key;

#[test]
fn sort_by_key_is_stable() {
    for length in [0, 1, 2, 19, 500] {
        let mut expected: Vec<(usize, usize)> = (0..length).map(|index| (index * 37 % 11, index)).collect();
        let actual = sort_by_key(expected.clone(), |item| item.0);
        expected.sort_by_key(|item| item.0);
        assert_eq!(actual, expected);
    }
}
