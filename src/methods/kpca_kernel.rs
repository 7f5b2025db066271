//! The parameters of kernel PCA's kernel, which may be a function of two points or a graph kernel.

use crate::algorithms::kernel::any_kernel::AnyKernel;
use crate::algorithms::kernel::graph::{GraphKernel, MAX_PREIMAGE_ROW_COUNT};
use crate::algorithms::kernel::{GraphKernelKind, KernelKind};
use crate::base::{Error, Result};
use crate::methods::kpca::METHOD;
use crate::methods::{DataProfile, shared_params};
use crate::params::ParamParser;

const DEFAULT_NEIGHBOR_COUNT: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum KernelChoice {
    Function(KernelKind),
    Graph(GraphKernelKind),
}

/// Declares the parameters of every kernel, so that an option stays valid when the kernel changes.
pub(super) fn parse_kernel(parser: &mut ParamParser, profile: &DataProfile) -> Result<AnyKernel> {
    let mut choices =
        shared_params::KERNEL_KINDS.map(|(id, label, kind)| (id, label, KernelChoice::Function(kind))).to_vec();
    choices.push(("geodesic", "Geodesic (graph)", KernelChoice::Graph(GraphKernelKind::Geodesic)));
    choices.push(("diffusion", "Diffusion (graph)", KernelChoice::Graph(GraphKernelKind::Diffusion)));
    let choice = shared_params::parse_kernel_choice(parser, &choices, KernelChoice::Function(KernelKind::Rbf));
    let neighbor_count = shared_params::add_neighbor_count(parser, profile, DEFAULT_NEIGHBOR_COUNT)
        .visible(matches!(choice, KernelChoice::Graph(_)))
        .value();
    match choice {
        KernelChoice::Function(kind) => {
            parse_diffusion_time(parser, None);
            let defaults = profile.kernel_defaults.filter(|_| kind == KernelKind::Rbf);
            let gamma_factor = defaults.map_or(1.0, |defaults| defaults.relative_gamma);
            Ok(shared_params::parse_kernel_function(parser, profile, kind, gamma_factor).into())
        }
        KernelChoice::Graph(kind) => parse_graph_kernel(parser, profile, kind, neighbor_count).map(AnyKernel::from),
    }
}

/// The default of gamma or t depends on the graph, so this builds it, or takes it from the cache. It declares `seed`.
fn parse_graph_kernel(
    parser: &mut ParamParser,
    profile: &DataProfile,
    kind: GraphKernelKind,
    neighbor_count: usize,
) -> Result<GraphKernel> {
    let seed = parser.add_seed().advanced().visible(profile.row_count > MAX_PREIMAGE_ROW_COUNT).value() as u64;
    let graph = METHOD
        .memory
        .check(METHOD.name, profile.row_count, profile.feature_names.len())
        .and_then(|()| profile.data.as_ref().ok_or(Error::NoFeatures)?.get_kernel_graph(kind, neighbor_count, seed));
    // With eight digits, the scores are those of the default's formula to 1e-6.
    let exact_default = graph.as_ref().map_or(1.0, |graph| graph.get_default_decay_rate());
    let default = format!("{exact_default:.7e}").parse().unwrap_or(exact_default);
    let is_geodesic = kind == GraphKernelKind::Geodesic;
    let gamma = parser
        .add_unrounded_positive_number(("gamma", "Gamma"), shared_params::get_scale_range(default), default)
        .help("Small values come close to Isomap; large ones compare only nearby points.")
        .visible(is_geodesic)
        .value();
    let time = parse_diffusion_time(parser, (!is_geodesic).then_some(default));
    shared_params::parse_polynomial(parser, None);
    Ok(GraphKernel { graph: graph?, decay_rate: if is_geodesic { gamma } else { time } })
}

/// `default` is `None` for another kernel, which hides the parameter.
fn parse_diffusion_time(parser: &mut ParamParser, default: Option<f64>) -> f64 {
    let default_time = default.unwrap_or(1.0);
    parser
        .add_unrounded_positive_number(
            ("t", "Diffusion time, t"),
            shared_params::get_scale_range(default_time),
            default_time,
        )
        .help("How long heat spreads over the graph. A longer time shrinks the later components.")
        .visible(default.is_some())
        .value()
}
