def read_cleaned_table(path, row_count, column_count):
    """The records below the header, as lists of strings."""
    if not path.is_file():
        sys.exit(f"{path} is missing. It is the cleaned table that Eigenlens exports with this script.")
    csv.field_size_limit(2**31 - 1)
    with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
        lines = list(csv.reader(file))
    if len(lines) != row_count + 1 or {len(line) for line in lines} != {column_count} or lines[0][0] != "row":
        sys.exit(f"{path} is not the cleaned table that Eigenlens exported with this script.")
    return lines[1:]


def parse_matrix(records, column_count, checksum):
    """The numbers after the row number, with NaN for an empty cell. `checksum` is the sum of their magnitudes."""
    matrix = np.array([[float(cell or "nan") for cell in record[1 : column_count + 1]] for record in records])
    if not np.isclose(np.nansum(np.abs(matrix)), checksum, rtol=1e-10, atol=0):
        sys.exit("These are not the numbers that Eigenlens read.")
    return matrix


def encode_classes(labels):
    """Each row's class, counted from 0; -1 for an empty label."""
    codes = {"": -1}
    return np.array([codes.setdefault(label, len(codes) - 1) for label in labels])


def impute_mean(X):
    return np.where(np.isnan(X), np.nanmean(X, axis=0), X)


def normalize_row_sums(X):
    sums = impute_mean(X).sum(axis=1, keepdims=True)
    return X / sums * np.median(sums)


def normalize_row_lengths(X):
    return X / np.linalg.norm(impute_mean(X), axis=1, keepdims=True)


def impute_low_rank(X, rank):
    """Regularised iterative PCA on the standardised columns."""
    imputed = impute_mean(X)
    is_variable = np.ptp(imputed, axis=0) > 1e-15 * np.abs(imputed).max(axis=0)
    is_missing = np.isnan(X[:, is_variable])
    mean = imputed[:, is_variable].mean(axis=0)
    scale = imputed[:, is_variable].std(axis=0, ddof=1)
    Z = (imputed[:, is_variable] - mean) / scale
    max_rank = min(Z.shape[1], len(Z) - 1)
    rank = min(rank, max_rank - 1)
    for _ in range(200 if rank and is_missing.any() else 0):
        U, s, Vt = np.linalg.svd(Z - Z.mean(axis=0), full_matrices=False)
        noise = (s[rank:] ** 2).sum() / (max_rank - rank)
        estimates = (Z.mean(axis=0) + U[:, :rank] * (s[:rank] - noise / s[:rank]) @ Vt[:rank])[is_missing]
        mean_squared_change = ((estimates - Z[is_missing]) ** 2).mean()
        Z[is_missing] = estimates
        if mean_squared_change <= 1e-8:
            break
    imputed[:, is_variable] = mean + scale * Z
    return imputed


def compute_standardized_basis(A):
    """The standardised columns of centred A, and an orthonormal basis of their span with its variances."""
    deviations = A.std(axis=0, ddof=1)
    scales = np.divide(1, deviations, out=np.zeros(A.shape[1]), where=deviations > 1e-14 * deviations.max())
    _, s, Vt = np.linalg.svd(A * scales, full_matrices=False)
    is_nonzero = s > 1e-10 * s[0]
    return scales[:, None] * Vt[is_nonzero].T, s[is_nonzero] ** 2 / (len(A) - 1)


def fit_discriminant(X, classes, shrinkage, dims):
    """Fisher's axes at a within-class variance of 1, with the scatter shrunk towards a sphere."""
    from scipy.linalg import eigh

    A = X[classes >= 0] - X[classes >= 0].mean(axis=0)
    y = classes[classes >= 0]
    basis, variances = compute_standardized_basis(A)
    means = np.array([np.sqrt((y == k).sum()) * A[y == k].mean(axis=0) for k in np.unique(y)]) @ basis
    between = means.T @ means / (len(A) - 1)
    within = np.diag(variances) - between
    target = max(np.trace(within) / variances.sum(), 1e-6) * np.eye(len(within))
    axes = eigh(between, (1 - shrinkage) * within + shrinkage * target)[1][:, ::-1][:, :dims]
    return (X - X.mean(axis=0)) @ basis @ axes * np.sqrt(max(len(A) - len(means), 1) / (len(A) - 1))


def fit_classical_mds(D, dims):
    from scipy.linalg import eigh

    B = -0.5 * D**2
    B = B - B.mean(axis=0) - B.mean(axis=1, keepdims=True) + B.mean()
    values, vectors = eigh(B, subset_by_index=[len(D) - dims, len(D) - 1])
    return (vectors * np.sqrt(values))[:, ::-1]


def choose_start(start, X, dims):
    """The libraries cannot start from PCA if X has fewer than `dims` components."""
    return start if dims <= min(X.shape) else "random"
