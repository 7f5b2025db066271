//! An autoencoder's multilayer perceptron: initialization, the forward pass and backpropagation.

use std::ops::Range;

use crate::base::random::Random;
use crate::linalg::{
    Matrix, compute_signs, get_column, matmul, matmul_nt, matmul_tn, sample_normal_matrix, scale_columns,
    shift_columns, tanh, vector,
};

/// The first half of the layers is the encoder, and the second half is the decoder.
///
/// With two layers of weights, it is linear and has no biases. With four, all have biases, and the first and the third
/// have tanh activations.
#[derive(Clone)]
pub(crate) struct Network {
    /// Each layer's weights (inputs by outputs), followed by each layer's row of biases if it has biases.
    pub parameters: Vec<Matrix>,
    /// The layers operate on the centered samples divided by this, which should have norms of about 1.
    pub data_scale: f64,
    layer_count: usize,
}

pub(crate) struct Gradient {
    /// The mean squared reconstruction error per row.
    pub loss: f64,
    /// The partial derivatives, in the layout of `Network::parameters`.
    pub derivatives: Vec<Matrix>,
}

impl Network {
    /// Returns a network with random weights. `layer_sizes` has the neuron counts from the input to the output.
    pub fn new(layer_sizes: &[usize], data_scale: f64, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let layer_count = layer_sizes.len() - 1;
        let is_nonlinear = layer_count > 2;
        let mut parameters = Vec::new();
        for (layer, &[input_size, output_size]) in layer_sizes.array_windows().enumerate() {
            let standard_deviation = match layer {
                0 if is_nonlinear => 0.5,
                _ if layer + 1 == layer_count => 0.3 / ((input_size * output_size) as f64).sqrt(),
                _ => (input_size as f64).sqrt().recip(),
            };
            parameters.push(sample_normal_matrix(&mut random, input_size, output_size) * standard_deviation);
        }
        if is_nonlinear {
            for (layer, &output_size) in layer_sizes[1..].iter().enumerate() {
                let standard_deviation = if layer.is_multiple_of(2) { 0.5 } else { 0.0 };
                parameters.push(sample_normal_matrix(&mut random, 1, output_size) * standard_deviation);
            }
        }
        Self { parameters, data_scale, layer_count }
    }

    /// Returns each layer's weights, inputs by outputs.
    pub fn get_weights(&self) -> &[Matrix] {
        &self.parameters[..self.layer_count]
    }

    pub fn get_code_size(&self) -> usize {
        self.parameters[self.layer_count / 2].nrows()
    }

    pub fn encode(&self, centered: &Matrix) -> Matrix {
        self.apply_layers(0..self.layer_count / 2, &(centered / self.data_scale))
    }

    pub fn decode(&self, codes: &Matrix) -> Matrix {
        self.apply_layers(self.layer_count / 2..self.layer_count, codes) * self.data_scale
    }

    pub fn reconstruct(&self, centered: &Matrix) -> Matrix {
        self.decode(&self.encode(centered))
    }

    /// Returns the factors that make the codes of the `centered` training rows follow the sign rule.
    pub fn compute_code_signs(&self, centered: &Matrix) -> Vec<f64> {
        compute_signs(&self.encode(centered))
    }

    /// Returns the codes of `centered`, each multiplied by its entry of `code_signs`.
    pub fn encode_with_signs(&self, centered: &Matrix, code_signs: &[f64]) -> Matrix {
        let mut codes = self.encode(centered);
        scale_columns(&mut codes, code_signs.iter().copied());
        codes
    }

    /// The inverse of `encode_with_signs`.
    pub fn decode_with_signs(&self, signed_codes: &Matrix, code_signs: &[f64]) -> Matrix {
        let mut codes = signed_codes.clone();
        scale_columns(&mut codes, code_signs.iter().copied());
        self.decode(&codes)
    }

    /// Backpropagates the reconstruction error of `batch`, whose rows are already divided by `data_scale`.
    ///
    /// With `target_codes`, the two halves are trained separately: the encoder's loss is the mean squared distance to
    /// those codes, and they replace the encoder's output as the decoder's input.
    pub fn compute_gradient(&self, batch: &Matrix, target_codes: Option<&Matrix>) -> Gradient {
        let first_decoder_layer = self.layer_count / 2;
        let batch_size = batch.nrows() as f64;
        let mut activations = vec![batch.clone()];
        let mut code_delta = None;
        for layer in 0..self.layer_count {
            let output = self.apply_layer(layer, &activations[layer]);
            match target_codes.filter(|_| layer + 1 == first_decoder_layer) {
                Some(codes) => {
                    code_delta = Some((output - codes) * (2.0 / batch_size));
                    activations.push(codes.clone());
                }
                None => activations.push(output),
            }
        }
        // `delta` is the derivative of the loss with respect to the current layer's output.
        let mut delta = &activations[self.layer_count] - batch;
        let loss = delta.norm_squared() / batch_size;
        delta *= 2.0 / batch_size;
        let mut derivatives = vec![Matrix::zeros(0, 0); self.parameters.len()];
        for layer in (0..self.layer_count).rev() {
            if self.has_tanh_activation(layer) {
                delta.zip_apply(&activations[layer + 1], |delta, output| *delta *= 1.0 - output * output);
            }
            derivatives[layer] = matmul_tn(&activations[layer], &delta);
            if let Some(bias_derivatives) = derivatives.get_mut(self.layer_count + layer) {
                *bias_derivatives = Matrix::from_fn(1, delta.ncols(), |_, j| vector::sum(get_column(&delta, j)));
            }
            if let Some(code_delta) = code_delta.take_if(|_| layer == first_decoder_layer) {
                delta = code_delta;
            } else if layer > 0 {
                delta = matmul_nt(&delta, &self.parameters[layer]);
            }
        }
        Gradient { loss, derivatives }
    }

    fn has_tanh_activation(&self, layer: usize) -> bool {
        self.layer_count > 2 && layer.is_multiple_of(2)
    }

    fn apply_layers(&self, layers: Range<usize>, input: &Matrix) -> Matrix {
        let mut output = self.apply_layer(layers.start, input);
        for layer in layers.skip(1) {
            output = self.apply_layer(layer, &output);
        }
        output
    }

    fn apply_layer(&self, layer: usize, input: &Matrix) -> Matrix {
        let mut output = matmul(input, &self.parameters[layer]);
        if let Some(biases) = self.parameters.get(self.layer_count + layer) {
            shift_columns(&mut output, biases.as_slice(), 1.0);
        }
        if self.has_tanh_activation(layer) {
            vector::map_in_place(output.as_mut_slice(), tanh);
        }
        output
    }
}
