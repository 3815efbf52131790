import numpy as np
import sympy
from scipy import linalg, spatial, stats
from sympy import Matrix


def lower(below):
    return np.array([[1, 0, 0], [below[0], 1, 0], [below[1], below[2], 1]])


def dot_product(u, shape, signs):
    v = np.multiply(shape, signs)
    return v @ u, linalg.norm(v), 1 - spatial.distance.cosine(u, v)


def matrix_times_vector(A, v):
    return np.dot(A, v), np.einsum("i,ij,j", v, A, v)


def matrix_product(A, B):
    return np.dot(A, B), np.transpose(B) @ np.transpose(A)


def two_equations(A, point):
    return [linalg.solve(A, np.dot(A, point))]


def elimination(below, above, pivots, point):
    A = lower(below) @ (np.diag(pivots) + np.triu(spatial.distance.squareform(above)))
    _, U, swaps = Matrix(A).LUdecomposition()
    assert not swaps
    return np.array(U, float).diagonal(), linalg.solve(A, A @ point)


def when_solvable(a, b, r, m):
    k, c = sympy.symbols("k c")
    [singular] = sympy.solve(Matrix([[a, b], [m * a, k]]).det())
    return singular, *sympy.solve(Matrix([[a, r], [m * a, c]]).det())


def area(A):
    return linalg.det(A), spatial.ConvexHull([[0, 0], *A]).volume if Matrix(A).det() else 0


def cofactors(A):
    return [Matrix(A).det()]


def determinant_rules(n, a, b, c):
    A, B = (sympy.ones(n).upper_triangular() * sympy.diag(d, *[1] * (n - 1)) for d in (a, b))
    return (c * A).det(), (A.T * B.inv()).det()


def small_inverse(A, b):
    return linalg.inv(A), linalg.solve(A, b)


def gauss_jordan(a, b, c):
    return [Matrix([[1, a, b], [0, 1, c], [0, 0, 1]]).inv()]


def coordinates(u, v, c):
    basis = np.transpose([u, v])
    return [linalg.lstsq(basis, basis @ c)[0]]


def rank(r, below, top, middle, bottom):
    rows = np.array([[1, *top], [0, 1, *middle], [0, 0, 1, *bottom]])
    rows[r:] = 0
    A = Matrix(lower(below) @ rows)
    return A.rank(), len(A.nullspace())


def null_space(mix, free):
    [vector] = (Matrix(mix) * Matrix([[1, 0, free[0]], [0, 1, free[1]]])).nullspace()
    return [list(vector)]


def projection(a, b):
    [factor], *_ = linalg.lstsq(np.transpose([a]), b)
    return factor * np.array(a), linalg.norm(np.cross(a, b)) / linalg.norm(a)


def projection_matrix(a):
    angle = 2 * np.arctan2(a[1], a[0])
    mirror = [[np.cos(angle), np.sin(angle)], [np.sin(angle), -np.cos(angle)]]
    return linalg.pinv([a]) @ [a], mirror


def gram_schmidt(rows, signs, along, across):
    a, other = np.array([[1, 2, 2], [2, 1, -2], [2, -2, 1]])[rows] * signs
    vectors = [Matrix(a), Matrix(along * a + across * other)]
    return [list(each) for each in sympy.GramSchmidt(vectors, orthonormal=True)]


def fit_a_line(start, ys):
    xs = np.arange(start, start + 4)
    line = stats.linregress(xs, ys)
    return [[4, xs.sum()], [xs.sum(), (xs**2).sum()]], [line.intercept, line.slope]


def eigenvalues(values, p, q):
    V, t = Matrix([[1, q], [p, 1 + p * q]]), sympy.Symbol("t")
    A = V * sympy.diag(max(values), min(values)) * V.inv()
    _, _, [vector] = max(A.eigenvects(), key=lambda found: found[0])
    return (A - t * sympy.eye(2)).det(), sorted(A.eigenvals()), list(vector / vector[0])


def eigenvalue_rules(values, c):
    A = Matrix(np.diag(values) + np.triu(np.ones((3, 3), int), 1))
    return A.trace() - sum(values[:2]), A.det(), sorted((A**2 - c * sympy.eye(3)).eigenvals())


def matrix_power(p, q, c, values, k):
    V = Matrix([[1, q], [p, 1 + p * q]])
    A, w = V * sympy.diag(*values) * V.inv(), V * Matrix(c)
    return list(V.solve(w)), list(A**k * w)


def quadratic_form(a, b, c):
    x, y = sympy.symbols("x y")
    A = sympy.hessian(a * x**2 + 2 * b * x * y + c * y**2, [x, y]) / 2
    if A.is_indefinite:
        return A, "indefinite"
    return A, "positive definite" if A.is_positive_definite else "negative definite"


def make_it_definite(a, b):
    [least] = sympy.solve(Matrix([[a, b], [b, sympy.Symbol("x")]]).det())
    assert Matrix([[a, b], [b, least + 1]]).is_positive_definite
    return [[(least, np.inf)]]


def singular_values(a, b):
    A = np.array([[a, b], [-b, -a]])
    return A.T @ A, sorted(linalg.svdvals(A))


def low_rank(drawn, k):
    A = stats.ortho_group.rvs(4, random_state=1) @ np.diag(drawn)
    U, s, Vt = linalg.svd(A)
    rest = A - U[:, :k] * s[:k] @ Vt[:k]
    return linalg.norm(rest, 2), linalg.norm(rest, "fro")


def pca(p, q, extra, low):
    variances, directions = linalg.eigh(low * np.eye(2) + extra * np.outer([q, p], [q, p]))
    return variances[1], q * directions[:, 1] / directions[0, 1], variances[1] / variances.sum()
