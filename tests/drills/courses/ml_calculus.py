import numpy as np
import sympy
from scipy import cluster, integrate, linalg, optimize, special, stats
from sympy import Matrix, Rational, exp, log
from sympy.abc import x, y


def gradient_of(f, at):
    """By central differences, in the shape of `at`."""
    at = np.array(at, float)
    steps = 1e-5 * np.eye(at.size).reshape(at.size, *at.shape)
    return np.reshape([(f(at + step) - f(at - step)) / 2e-5 for step in steps], at.shape)


def tangent(a, b, c, p):
    f = a * x**3 + b * x**2 + c
    return f.diff(x), sympy.Eq(y, f.series(x, p, 2).removeO())


def product_rule(a, n, k):
    slope = (a * x**n * exp(k * x)).diff(x)
    return slope, *set(sympy.solve(slope)) - {0}


def chain_rule(a, b, n):
    return ((a * x**2 + b) ** n).diff(x), log(a * x**2 + b).diff(x)


def sigmoid_slope(w, b, s):
    slope = (1 / (1 + exp(-w * x - b))).diff(x)
    return slope, slope.subs(x, (special.logit(s) - b) / w)


def area_under_a_curve(a, b, c, low, high):
    f = a * x**2 + b * x + c
    return f.integrate(x), f.integrate((x, low, high))


def by_parts(a, b, k):
    f = (a * x + b) * exp(-k * x)
    return f.integrate(x), integrate.quad(sympy.lambdify(x, f), 0, np.inf)[0]


def gradient(a, b, p, v):
    f = a * x**2 * y + b * y**2
    along = f.subs({x: p[0] + x * v[0] / 5, y: p[1] + x * v[1] / 5}, simultaneous=True)
    return Matrix([f.diff(x), f.diff(y)]), along.diff(x).subs(x, 0)


def quadratic_gradient(A, b, p):
    return [gradient_of(lambda v: v @ A @ v + v @ b, p)]


def jacobian(a, b, c, p):
    J = Matrix([a * x**2 + b * y, c * x * y]).jacobian([x, y])
    return J, abs(J.det().subs({x: p[0], y: p[1]}))


def critical_point(side, sizes, b, p):
    form = side * (sizes[0] * x**2 + sizes[1] * y**2) + b * x * y
    f = form.subs({x: x - p[0], y: y - p[1]})
    slopes, H = Matrix([f.diff(x), f.diff(y)]), sympy.hessian(f, [x, y])
    point = sympy.solve(slopes)
    kind = "saddle" if H.is_indefinite else "minimum" if H.is_positive_definite else "maximum"
    return slopes, [point[x], point[y]], H, kind


def lagrange(a, b, m):
    factor = sympy.Symbol("factor")
    lagrangian = x * y - factor * (a * x + b * y - 2 * a * b * m)
    found = sympy.solve([lagrangian.diff(each) for each in (x, y, factor)])
    return [found[x], found[y]], found[factor]


def gradient_descent(a, m, start, rate):
    slope = (a * (x - m) ** 2).diff(x)
    first = start - rate * slope.subs(x, start)
    # At the limit, each step lands as far beyond the minimum as it began before it.
    [limit] = sympy.solve(start - y * slope.subs(x, start) - (2 * m - start))
    return first, first - rate * slope.subs(x, first), limit


def newton_step(b, c, start):
    parabola = (x**4 + b * x**2 - c * x).series(x, start, 3).removeO()
    return sympy.solve(parabola.diff(x))


def backward_pass(W, input, v, target):
    def output(W, v):
        return np.dot(v, np.maximum(np.dot(W, input), 0))

    def loss(W, v):
        return (output(W, v) - target) ** 2 / 2

    return output(W, v), gradient_of(lambda v: loss(W, v), v), gradient_of(lambda W: loss(W, v), W)


def logistic_step(w, input, wrong_by, label, rate):
    bias = special.logit(abs(label - wrong_by)) - np.dot(w, input)

    def loss(w):
        return -stats.bernoulli(special.expit(np.dot(w, input) + bias)).logpmf(label)

    return loss(w), w - rate * gradient_of(loss, w)


def softmax(weights, label):
    def loss(z):
        return -special.log_softmax(z)[label - 1]

    z = np.log(weights)
    return special.softmax(z), loss(z), gradient_of(loss, z)


def entropy(lengths, order):
    return [stats.entropy(0.5 ** np.array(lengths), base=2)]


def divergence(bits, model):
    p, q = 0.5 ** np.array([bits, model])
    return -p @ np.log2(q), stats.entropy(p, q, base=2)


def ridge(drawn, noise, trend, penalty):
    xs = np.sort(drawn)
    ys = trend * xs + noise
    # The penalty is one more point, at √λ, whose y is 0.
    return [linalg.lstsq(np.c_[[*xs, each**0.5]], [*ys, 0])[0][0] for each in (0, penalty)]


def k_means(drawn, low, gap):
    points = np.array(drawn, float)
    centres, labels = cluster.vq.kmeans2(points, np.array([low, low + gap], float), iter=1)
    return centres, ((points - centres[labels]) ** 2).sum()


def em_step(drawn, shares):
    points, r = np.sort(drawn), np.sort(shares)[::-1]
    return r.mean(), optimize.brentq(lambda mean: r @ (points - mean), -1, 11)


def precision_and_recall(hits, misses, alarms, rest):
    counts = [hits, misses, alarms, rest]
    spam, flagged = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], counts, axis=0).T
    precision, recall = spam[flagged == 1].mean(), flagged[spam == 1].mean()
    return precision, recall, Rational(2 * hits, 2 * hits + misses + alarms)
