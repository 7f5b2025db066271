//! Disjoint sets, with path halving.

pub(super) struct UnionFind {
    parents: Vec<usize>,
    pub set_count: usize,
}

impl UnionFind {
    pub fn new(element_count: usize) -> Self {
        Self { parents: (0..element_count).collect(), set_count: element_count }
    }

    pub fn find_root(&mut self, mut element: usize) -> usize {
        while self.parents[element] != element {
            self.parents[element] = self.parents[self.parents[element]];
            element = self.parents[element];
        }
        element
    }

    /// Merges the sets that contain `first` and `second`. Returns false if they were already one set.
    pub fn merge_sets(&mut self, first: usize, second: usize) -> bool {
        let first_root = self.find_root(first);
        let second_root = self.find_root(second);
        if first_root == second_root {
            return false;
        }
        self.parents[first_root] = second_root;
        self.set_count -= 1;
        true
    }
}
