"""Computes the full matrices of each worked example with NumPy, from the textbook definitions.

Reads a JSON list of cases from stdin. Prints, for each case, an object that maps the name of each matrix to its rows.
"""

import json
import sys

import numpy as np
from scipy.linalg import eigh
from scipy.spatial.distance import cdist

MAX_FULL_LENGTH = 12


def compute_signs(vectors):
    """Returns the factor that makes each column's entry of largest magnitude positive."""
    return np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(vectors.shape[1])])


def compute_eigenpairs(matrix, count, mirrored, metric=None):
    """Returns the `count` leading eigenpairs under the sign rule, with the components in `mirrored` negated."""
    values, vectors = eigh(matrix, metric)
    vectors = vectors[:, ::-1][:, :count]
    vectors = vectors * compute_signs(vectors)
    vectors[:, mirrored] *= -1
    return values[::-1][:count], vectors


def count_components(max_rank, rank):
    return max_rank if max_rank <= MAX_FULL_LENGTH else max(rank, 2)


def center_twice(matrix):
    centering = np.eye(len(matrix)) - 1 / len(matrix)
    return centering @ matrix @ centering


def preprocess_table(T, options):
    if options.get("transform") == "log1p":
        T = np.log1p(T)
    offset, scale = {
        "none": (0, 1),
        "standard": (T.mean(axis=0), T.std(axis=0, ddof=1)),
        "minmax": (T.min(axis=0), np.ptp(T, axis=0)),
    }[options["scaling"]]
    return dict(T=T, offset=offset, scale=scale, X=(T - offset) / scale)


def compute_pca(X, options, mirrored, **_):
    n, m = len(X), options["rank"]
    Xc = X - X.mean(axis=0)
    C = np.cov(X.T, bias=options.get("divisor") == "n")
    values, V = compute_eigenpairs(C, count_components(min(n - 1, X.shape[1]), m), mirrored)
    Y = Xc @ V
    deviation = Y.std(axis=0, ddof=1)
    Xhat = Y[:, :m] @ V[:, :m].T + X.mean(axis=0)
    return {
        **dict(n=n, mean=X.mean(axis=0), Xc=Xc, S=Xc.T @ Xc, C=C, share=values / np.trace(C), V=V, Y=Y),
        **dict(deviation=deviation, Z=Y / deviation, m=m, Xhat=Xhat, squaredError=((X - Xhat) ** 2).sum()),
        "lambda": values,
    }


def compute_matrix_pca(X, mirrored, **_):
    values, V = compute_eigenpairs(X, len(X), mirrored)
    return {"lambda": values, "share": values / np.trace(X), "V": V, "Y": V * np.sqrt(values)}


def compute_svd(X, options, mirrored, **_):
    m = options["rank"]
    count = count_components(min(X.shape), m)
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    signs = compute_signs(Vt.T)
    signs[mirrored] *= -1
    U, s, V = (U * signs)[:, :count], s[:count], (Vt.T * signs)[:, :count]
    Xhat = U[:, :m] @ np.diag(s[:m]) @ V[:, :m].T
    return {
        **dict(XtX=X.T @ X, XXt=X @ X.T, S=np.diag(s), U=U, V=V, Y=U * s, m=m, Xhat=Xhat, E=X - Xhat),
        **{"lambda": s**2, "error": np.linalg.norm(X - Xhat)},
    }


def compute_cur(X, options, **_):
    columns, rows = (np.array(options[name].split(","), int) - 1 for name in ("drawnColumns", "drawnRows"))
    total = (X**2).sum()
    p, q = (X**2).sum(axis=0) / total, (X**2).sum(axis=1) / total
    a, b = 1 / np.sqrt(len(columns) * p[columns]), 1 / np.sqrt(len(rows) * q[rows])
    C, R, W = X[:, columns] * a, X[rows] * b[:, None], X[np.ix_(rows, columns)]
    if options["middle"] == "projection":
        U = np.linalg.pinv(C, 1e-10) @ X @ np.linalg.pinv(R, 1e-10)
    elif options["middle"] == "intersection":
        W = W * a * b[:, None]
        U = np.linalg.pinv(W, 1e-10)
    else:
        left, s, right = np.linalg.svd(W, full_matrices=False)
        U = right.T @ np.linalg.pinv(np.diag(s), 1e-10) ** 2 @ left.T
    E = X - C @ U @ R
    return {
        **dict(total=total, p=p, q=q, c=len(columns), r=len(rows), a=a, b=b, C=C, R=R, W=W, U=U),
        **dict(Xhat=C @ U @ R, E=E, error=np.linalg.norm(E)),
    }


def compute_kpca(X, options, mirrored, row, **_):
    K = {
        "rbf": lambda: np.exp(-options["gamma"] * cdist(X, X, "sqeuclidean")),
        "poly": lambda: (options["gamma"] * X @ X.T + 1) ** 3,
        "linear": lambda: X @ X.T,
    }[options["kernel"]]()
    Kc = center_twice(K)
    values, V = compute_eigenpairs(Kc, 2, mirrored)
    alpha = V / np.sqrt(values)
    return {
        **dict(K=K, r=K.mean(axis=1), g=K.mean(), Kc=Kc, V=V, alpha=alpha, k=K[row], kc=Kc[row], y=Kc[row] @ alpha),
        "lambda": values,
    }


def compute_lda(X, options, mirrored, labels, **_):
    groups = [X[np.array(labels) == label] for label in sorted(set(labels))]
    mean, M = X.mean(axis=0), np.array([group.mean(axis=0) for group in groups])
    sizes = np.array([len(group) for group in groups])
    SW = sum(np.cov(group.T) * (len(group) - 1) for group in groups)
    SB = (M - mean).T @ np.diag(sizes) @ (M - mean)
    s, t = options.get("shrinkage", 0), (np.diag(SW) / np.diag(SW + SB)).mean()
    shrunk = (1 - s) * SW + s * t * np.diag(np.diag(SW + SB))
    values, w = compute_eigenpairs(SB, len(groups) - 1, mirrored, shrunk)
    w *= np.sqrt(len(X) - len(groups))
    return {
        **dict(sizes=sizes, M=M, mean=mean, SW=SW, SB=SB, s=s, t=t, shrunk=shrunk, w=w, Y=(X - mean) @ w),
        **{"lambda": values, "unit": w / np.linalg.norm(w, axis=0)},
    }


def compute_mds(X, options, mirrored, kind, **_):
    if kind == "similarities":
        D2 = np.diag(X)[:, None] + np.diag(X) - 2 * X
    else:
        D2 = cdist(X, X, options["metric"].replace("manhattan", "cityblock")) ** 2
    B = -center_twice(D2) / 2
    values, V = compute_eigenpairs(B, 2, mirrored)
    return {**dict(D2=D2, r=D2.mean(axis=1), g=D2.mean(), B=B, V=V, Y=V * np.sqrt(values)), "lambda": values}


def compute_cca(X, options, mirrored, **_):
    size, r = X.shape[1] // 2, options.get("ridge", 0)
    Xc, C = X - X.mean(axis=0), np.cov(X.T)
    Cxx, Cxy, Cyy = C[:size, :size], C[:size, size:], C[size:, size:]
    ridge_x, ridge_y = (block + r * np.diag(np.diag(block)) for block in (Cxx, Cyy))
    _, a = compute_eigenpairs(Cxy @ np.linalg.solve(ridge_y, Cxy.T), 2, mirrored, ridge_x)
    b = np.linalg.solve(ridge_y, Cxy.T @ a)
    a, b = a / (Xc[:, :size] @ a).std(axis=0, ddof=1), b / (Xc[:, size:] @ b).std(axis=0, ddof=1)
    U, V = Xc[:, :size] @ a, Xc[:, size:] @ b
    return dict(Cxx=Cxx, Cxy=Cxy, Cyy=Cyy, r=r, a=a, b=b, U=U, V=V, rho=np.diag(np.corrcoef(U.T, V.T), 2))


def compute_lle(X, options, row, **_):
    neighbors = np.argsort(np.linalg.norm(X - X[row], axis=1))[1 : options["neighbors"] + 1]
    Z = X[neighbors] - X[row]
    G, r = Z @ Z.T, 1e-3
    u = np.linalg.solve(G + r * np.trace(G) * np.eye(len(G)), np.ones(len(G)))
    return dict(x=X[row], Z=Z, G=G, trace=np.trace(G), r=r, w=u / u.sum(), xhat=u / u.sum() @ X[neighbors])


def compute_learning(X, method, row, weights, mirrored, **_):
    """`weights` has the loadings before and after one step. Those after it are used only for the autoencoder."""
    Xc = X - X.mean(axis=0)
    w, fitted = np.array(weights)
    x, y = Xc[row], Xc[row] @ w
    if method == "rayleigh":
        w, rate = w[:, :1], 0.3
        Cw = np.cov(X.T) @ w
        R = (w.T @ Cw).item()
        dw = rate * (Cw / R - w)
        result = dict(R=R, rate=rate, Cw=Cw, y=Xc @ w, dw=dw, wNew=(w + dw) / np.linalg.norm(w + dw))
    elif method == "linear-autoencoder":
        fitted = fitted * np.sign((fitted * w).sum(axis=0))
        result = dict(y=y, dw=fitted - w, wNew=fitted)
    else:
        rate = 0.5 / (Xc**2).sum(axis=1).max()
        products = np.outer(y, y) if method == "oja-subspace" else np.triu(np.outer(y, y))
        dw = rate * (np.outer(x, y) - w @ products)
        result = dict(rate=rate, y=y, dw=dw, wNew=w + dw)
    signs = compute_signs(result["wNew"])
    signs[mirrored] *= -1
    oriented = {name: value if np.isscalar(value) else value * signs for name, value in result.items()}
    return dict(oriented, x=x, w=w * signs)


def compute_case(case):
    steps = preprocess_table(np.array(case["values"], float), case["options"])
    name = "matrix_pca" if (case["method"], case["kind"]) == ("pca", "similarities") else case["method"]
    compute_steps = compute_learning if "weights" in case else globals()[f"compute_{name}"]
    return {name: np.array(value).tolist() for name, value in (steps | compute_steps(steps["X"], **case)).items()}


print(json.dumps([compute_case(case) for case in json.load(sys.stdin)]))
