//! A cache for a truncated decomposition, which is refitted only when more components are requested than it has.

use std::cell::RefCell;
use std::rc::Rc;

use crate::base::Result;
use crate::linalg::Eigenpairs;

pub(crate) trait LowRank {
    /// Returns the number of components.
    fn rank(&self) -> usize;
}

impl LowRank for Eigenpairs {
    fn rank(&self) -> usize {
        self.vectors.ncols()
    }
}

pub(crate) struct RankCache<T> {
    /// Takes the requested rank.
    fit_fn: Box<dyn Fn(usize) -> Result<T>>,
    cached: RefCell<Option<CachedFit<T>>>,
}

struct CachedFit<T> {
    /// The fit's rank is lower than this if the data's rank is, and may be higher if that cost the solver nothing.
    requested_rank: usize,
    fit: Rc<T>,
}

impl<T: LowRank> RankCache<T> {
    pub fn new(fit_fn: impl Fn(usize) -> Result<T> + 'static) -> Rc<Self> {
        Rc::new(Self { fit_fn: Box::new(fit_fn), cached: RefCell::new(None) })
    }

    /// Returns a fit with at least `min_rank` components, or with all of them if the data has a lower rank.
    /// A refit requests 1.5 × `min_rank`, to amortize the repeated increases of a dragged slider.
    pub fn get_or_fit(&self, min_rank: usize) -> Result<Rc<T>> {
        let mut cached = self.cached.borrow_mut();
        let requested_rank = match &*cached {
            Some(CachedFit { requested_rank, fit }) if min_rank <= fit.rank().max(*requested_rank) => {
                return Ok(fit.clone());
            }
            Some(_) => min_rank + min_rank / 2,
            None => min_rank,
        };
        let fit = Rc::new((self.fit_fn)(requested_rank)?);
        *cached = Some(CachedFit { requested_rank, fit: fit.clone() });
        Ok(fit)
    }
}
