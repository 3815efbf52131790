id: linear-algebra
title: Linear algebra
description: From products to SVD and PCA, with matrices that work out by hand.

# New cards come in this order, so each relies only on those above it.
cards:

  # Products

  - tags: [products]
    cards: |
      What is the dot product of $u$ and $v$, in terms of their lengths and the angle $\theta$ between them? ::: $u \cdot v = \|u\| \|v\| \cos\theta$
      When are two vectors orthogonal? ::: When their dot product is 0.

  - id: dot-product
    tags: [products]
    drill: |
      Let $u = <<u>>$ and $v = <<v>>$.
    given:
      u: {from: -4, to: 4, without: 0, size: 3}
      shape: [[1, 2, 2], [2, 1, 2], [2, 3, 6], [6, 2, 3], [0, 3, 4], [4, 0, 3]]
      signs: {of: [1, 1, -1], size: 3}
    let:
      v: shape * signs
      product: dot(u, v)
      length: norm(v)
      cosine: product / (norm(u) * length)
    ask:
      - prompt: What is $u \cdot v$?
        answer: product
        mistakes:
          - name: signs dropped
            value: dot(abs(u), abs(v))
            when: min(u * v) < 0
            say: You dropped a minus sign. Each product keeps its sign.
      - prompt: What is $\|v\|$?
        answer: length
        mistakes:
          - name: root left out
            value: length^2
            say: That is the squared length. Take its root.
          - name: entries added
            value: sum(abs(v))
            say: That is the 1-norm. Square the entries before you add them.
      - prompt: What is the cosine of the angle between them?
        answer: cosine
        mistakes:
          - name: one length only
            value: product / length
            say: Divide by both lengths.
          - name: root left out
            value: product / (norm(u) * length)^2
            say: Divide by the lengths, not by their squares.
    hint: A vector's dot product with itself is its squared length.
    solution: |
      **Multiply entry by entry, and add:** $<<u[0] * v[0]>> + <<u[1] * v[1]>> + <<u[2] * v[2]>> = <<product>>$

      $\|v\| = \sqrt{<<join(v^2, " + ")>>} = <<length>>$

      $\cos\theta = \frac{<<product>>}{<<length>> \sqrt{<<dot(u, u)>>}} = <<cosine>>$
    example:
      given: {u: [1, 1, -1], shape: [1, 2, 2], signs: [1, 1, 1]}
      answers: [1, 3, 0.19245]

  - tags: [products]
    cards: |
      How does $Ax$ combine the columns of $A$? ::: It adds them, each times the matching entry of $x$.

  - id: matrix-times-vector
    tags: [products]
    drill: |
      $$A = <<A>> \qquad v = <<v:column>>$$
    given:
      A: {from: -3, to: 4, size: [3, 3]}
      v: {from: -2, to: 3, without: 0, size: 3}
    ask:
      - prompt: What is $Av$?
        answer: A @ v
        mistakes:
          - name: transposed
            value: transpose(A) @ v
            say: That is $A^\top v$. Each entry is a row of $A$ times $v$.
      - prompt: What is $v^\top A v$?
        answer: dot(v, A @ v)
        mistakes:
          - name: diagonal only
            value: dot(diag(A), v^2)
            say: That uses only the diagonal. Take the dot product of $v$ and $Av$.
    hint: Each entry of $Av$ is the dot product of a row with $v$.
    solution: |
      **Take each row's dot product** with $v$. The first is $<<A[0][0] * v[0]>> + <<A[0][1] * v[1]>> + <<A[0][2] * v[2]>>$, and $Av = <<A @ v>>$.

      **Take one more:** $<<v>> \cdot <<A @ v>> = <<dot(v, A @ v)>>$
    example:
      given: {A: [[1, 2, 0], [0, 1, 3], [2, 0, 1]], v: [1, 2, -1]}
      answers: ["[5, -1, 1]", 2]

  - tags: [products]
    cards: |
      $A$ is $m \times n$ and $B$ is $n \times p$. What size is $AB$? ::: $m \times p$
      What is $(AB)^\top$? ::: $B^\top A^\top$

  - id: matrix-product
    tags: [products]
    drill: |
      $$A = <<A>> \qquad B = <<B>>$$
    given:
      A: {from: -3, to: 4, size: [2, 2]}
      B: {from: -2, to: 4, size: [2, 2]}
    ask:
      - prompt: What is $AB$?
        answer: A @ B
        mistakes:
          - name: order reversed
            value: B @ A
            say: That is $BA$. Take the rows of $A$ with the columns of $B$.
          - name: entry by entry
            value: A * B
            say: You multiplied entry by entry. Each entry is a row times a column.
          - name: rows with rows
            value: A @ transpose(B)
            say: You used the rows of $B$. Use its columns.
      - prompt: What is $B^\top A^\top$?
        answer: transpose(A @ B)
        mistakes:
          - name: order reversed
            value: transpose(B @ A)
            say: That is $A^\top B^\top$.
          - name: not transposed
            value: A @ B
            say: That is $AB$. This product is its transpose.
    hint: Entry $(i, j)$ is row $i$ of $A$ times column $j$ of $B$.
    solution: |
      **Take each row with each column.** The top left entry is $<<A[0]>> \cdot <<transpose(B)[0]>> = <<(A @ B)[0][0]>>$.
      $$AB = <<A @ B>>$$
      **Transposing reverses a product**, so nothing more needs multiplying:
      $$B^\top A^\top = (AB)^\top = <<transpose(A @ B)>>$$
    example:
      given: {A: [[1, 2], [3, 4]], B: [[0, 1], [2, 1]]}
      answers: ["[[4, 3], [8, 7]]", "[[4, 8], [3, 7]]"]

  # Systems of equations

  - tags: [systems]
    cards: |
      Which three row operations keep a system's solutions? ::: Swapping two rows, multiplying a row by a number other than 0, and adding a multiple of one row to another.
      How many solutions can a system of linear equations have? ::: None, exactly one, or infinitely many.

  - id: two-equations
    tags: [systems]
    drill: |
      Solve this system.
      $$<<A[0][0]>>x + <<A[0][1]>>y = <<b[0]>>$$
      $$<<A[1][0]>>x + <<A[1][1]>>y = <<b[1]>>$$
    given:
      A: {from: -4, to: 5, without: 0, size: [2, 2]}
      point: {from: -4, to: 5, without: 0, size: 2}
    let:
      b: A @ point
      d: det(A)
    require:
      - d != 0
    ask:
      - prompt: What is $(x, y)$?
        answer: point
        mistakes:
          - name: order reversed
            value: "[point[1], point[0]]"
            say: That is $(y, x)$. Give $x$ first.
          - name: sign
            value: -point
            say: Both signs are wrong. Put your answer back into an equation.
    hint: Scale the equations so that $y$ cancels.
    solution: |
      **Eliminate $y$.** Multiply the first equation by $<<A[1][1]>>$ and the second by $<<-A[0][1]>>$, and add them:
      $<<d>>x = <<d * point[0]>>$, so $x = <<point[0]>>$

      **Put it back** into the first: $<<A[0][1]>>y = <<A[0][1] * point[1]>>$, so $y = <<point[1]>>$
    plot:
      title: The two lines
      from: point[0] - 4
      to: point[0] + 4
      curves:
        - {y: "(b[0] - A[0][0] * x) / A[0][1]", label: first}
        - {y: "(b[1] - A[1][0] * x) / A[1][1]", label: second}
    example:
      given: {A: [[2, 1], [1, -1]], point: [3, 1]}
      answers: ["[3, 1]"]

  - tags: [systems]
    cards: |
      In $A = LU$, what do $L$ and $U$ hold? ::: $U$ is the upper triangular result of elimination. $L$ has ones on its diagonal and the multipliers below.

  - id: elimination
    tags: [systems]
    drill: |
      Solve $Ax = b$ by elimination, without swapping or scaling rows.
      $$A = <<A>> \qquad b = <<b:column>>$$
    given:
      below: {of: [-2, -1, 1, 2], size: 3}
      above: {from: -2, to: 2, size: 3}
      pivots: {of: [-1, 1, 2, 3], size: 3}
      point: {from: -3, to: 3, size: 3}
    let:
      L: "[[1, 0, 0], [below[0], 1, 0], [below[1], below[2], 1]]"
      U: "[[pivots[0], above[0], above[1]], [0, pivots[1], above[2]], [0, 0, pivots[2]]]"
      A: L @ U
      b: A @ point
    ask:
      - prompt: What are the three pivots, from the top?
        answer: pivots
        mistakes:
          - name: not eliminated
            value: diag(A)
            say: That is the diagonal of $A$. The pivots are the diagonal after elimination.
      - prompt: What is $x$?
        answer: point
        mistakes:
          - name: right side not changed
            value: solve(U, b)
            say: You changed the rows of $A$ but not $b$. Do each step to both sides.
    hint: Clear the first column with row 1, then the second with row 2.
    solution: |
      **Eliminate**, on both sides. Replace row 2 by $R_2 - <<below[0]>>R_1$, and row 3 by $R_3 - <<below[1]>>R_1$. Then, with these new rows, replace row 3 by $R_3 - <<below[2]>>R_2$:
      $$<<U>> x = <<U @ point:column>>$$
      **Solve from the bottom up:** $x_3 = <<point[2]>>$, $x_2 = <<point[1]>>$, $x_1 = <<point[0]>>$
    example:
      given: {below: [2, 1, 1], above: [1, 1, 2], pivots: [1, 2, 3], point: [1, 0, -1]}
      answers: ["[1, 2, 3]", "[1, 0, -1]"]

  - id: when-solvable
    tags: [systems]
    drill: |
      This system in $x$ and $y$ has two parameters, $k$ and $c$.
      $$<<a>>x + <<b>>y = <<r>>$$
      $$<<m * a>>x + ky = c$$
    given:
      a: [1, 2, 3]
      b: {from: -4, to: 5, without: 0}
      r: {from: -5, to: 6, without: 0}
      m: [-3, -2, 2, 3, 4]
    ask:
      - prompt: For which $k$ does it fail to have exactly one solution?
        answer: m * b
        mistakes:
          - name: sign
            value: -m * b
            say: Check the sign. The second row must be a multiple of the first.
          - name: not scaled
            value: b
            say: The first row is multiplied by $<<m>>$, and so is this entry.
      - prompt: With that $k$, for which $c$ does it have infinitely many?
        answer: m * r
        mistakes:
          - name: not scaled
            value: r
            say: The right side must be multiplied by $<<m>>$ too.
          - name: taken as homogeneous
            value: 0
            say: It is the right side after elimination that must be 0.
    hint: Eliminate $x$, and see when $y$ vanishes too.
    solution: |
      **Eliminate $x$**, by replacing the second row with $R_2 - <<m>>R_1$:
      $(k - <<m * b>>) y = c - <<m * r>>$

      With $k = <<m * b>>$ the left side is 0. Then every $y$ works if $c = <<m * r>>$, and none does otherwise.
    example:
      given: {a: 1, b: 2, r: 3, m: 2}
      answers: [4, 6]

  # Determinants

  - tags: [determinants]
    cards: |
      What does $|\det A|$ measure? ::: The factor by which $A$ multiplies volumes.
      What does each row operation do to a determinant? ::: A swap changes its sign. Scaling a row scales it. Adding a multiple of another row leaves it unchanged.

  - id: area
    tags: [determinants]
    drill: |
      The vectors $u = <<A[0]>>$ and $v = <<A[1]>>$ are the rows of a matrix.
    given:
      A: {from: -5, to: 6, without: 0, size: [2, 2]}
    let:
      d: det(A)
      main: A[0][0] * A[1][1]
      other: A[0][1] * A[1][0]
    ask:
      - prompt: What is its determinant?
        answer: d
        mistakes:
          - name: products added
            value: main + other
            say: "The second product is subtracted: $ad - bc$."
          - name: sign
            value: -d
            say: That is $bc - ad$. The main diagonal comes first.
      - prompt: What is the area of the triangle with corners 0, $u$ and $v$?
        answer: abs(d) / 2
        mistakes:
          - name: factor of 2
            value: abs(d)
            say: That is the parallelogram. The triangle is half of it.
          - name: signed area
            value: d / 2
            when: d < 0
            say: An area is not negative.
    hint: The determinant is the signed area of the parallelogram on $u$ and $v$.
    solution: |
      $ad - bc = <<main>> - <<other>> = <<d>>$

      **The triangle is half the parallelogram:** $<<abs(d)>> / 2 = <<abs(d) / 2>>$
    example:
      given: {A: [[3, 1], [1, 2]]}
      answers: [5, 2.5]

  - id: cofactors
    tags: [determinants]
    drill: |
      $$A = <<A>>$$
    given:
      A: {of: [-2, -1, 0, 1, 1, 2, 3], size: [3, 3]}
    let:
      minors: "[A[1][1] * A[2][2] - A[1][2] * A[2][1], A[1][0] * A[2][2] - A[1][2] * A[2][0], A[1][0] * A[2][1] - A[1][1] * A[2][0]]"
      terms: A[0] * minors * [1, -1, 1]
    ask:
      - prompt: What is $\det A$?
        answer: det(A)
        mistakes:
          - name: signs of cofactors
            value: dot(A[0], minors)
            say: "You added all three terms. Their signs alternate: plus, minus, plus."
          - name: diagonal only
            value: prod(diag(A))
            say: The product of the diagonal suits only a triangular matrix.
    hint: Expand along the first row, with the signs plus, minus, plus.
    solution: |
      **Cross out** the first row and each column in turn. The determinants that remain are $<<minors>>$.

      **Multiply by the first row**, with alternating signs:
      $<<A[0][0]>> \times <<minors[0]>> - <<A[0][1]>> \times <<minors[1]>> + <<A[0][2]>> \times <<minors[2]>> = <<sum(terms)>>$
    example:
      given: {A: [[1, 2, 0], [3, 1, 1], [0, 2, 2]]}
      answers: [-12]

  - tags: [determinants]
    cards: |
      What is $\det(AB)$? ::: $\det A \cdot \det B$

  - id: determinant-rules
    tags: [determinants]
    drill: |
      $A$ and $B$ are $<<n>> \times <<n>>$ matrices with $\det A = <<a>>$ and $\det B = <<b>>$.
    given:
      n: [2, 3, 4]
      a: {from: -5, to: 6, without: 0}
      b: [-4, -2, 2, 4, 5]
      c: [-2, 2, 3]
    ask:
      - prompt: What is $\det(<<c>>A)$?
        answer: c^n * a
        mistakes:
          - name: one row only
            value: c * a
            say: That scales one row. Here all <<n>> rows are scaled.
      - prompt: What is $\det(A^\top B^{-1})$?
        answer: a / b
        mistakes:
          - name: not inverted
            value: a * b
            say: The inverse has the determinant $1 / \det B$.
          - name: sign
            value: -a / b
            say: Transposing does not change a determinant's sign.
    hint: The determinant is linear in each row, and multiplies over a product.
    solution: |
      **Each of the <<n>> rows** brings a factor: $<<c>>^{<<n>>} \times <<a>> = <<c^n * a>>$

      **Transposing changes nothing**, and inverting takes the reciprocal: $\frac{<<a>>}{<<b>>} = <<a / b>>$
    example:
      given: {n: 3, a: 5, b: 2, c: 2}
      answers: [40, 2.5]

  # Inverses

  - tags: [inverses]
    cards: |
      For which determinants is a square matrix invertible? ::: For all but 0.
      What is $(AB)^{-1}$, when both are invertible? ::: $B^{-1} A^{-1}$

  - id: small-inverse
    tags: [inverses]
    drill: |
      $$A = <<A>> \qquad b = <<b:column>>$$
    given:
      A: {from: -4, to: 5, without: 0, size: [2, 2]}
      b: {from: -3, to: 4, without: 0, size: 2}
    let:
      d: det(A)
      adjugate: "[[A[1][1], -A[0][1]], [-A[1][0], A[0][0]]]"
      B: adjugate / d
    require:
      - d != 0 and abs(d) <= 5 and abs(d) != 3
    ask:
      - prompt: What is $A^{-1}$?
        answer: B
        mistakes:
          - name: determinant left out
            value: adjugate
            when: d != 1
            say: You did not divide by the determinant, $<<d>>$.
          - name: diagonal not swapped
            value: "[[A[0][0], -A[0][1]], [-A[1][0], A[1][1]]] / d"
            say: The two entries on the main diagonal change places.
          - name: transposed
            value: transpose(B)
            say: The other two entries change sign but stay where they are.
          - name: entry by entry
            value: 1 / A
            say: You inverted each entry. That does not invert the matrix.
      - prompt: Solve $Ax = b$.
        answer: B @ b
        mistakes:
          - name: not inverted
            value: A @ b
            say: That is $Ab$. Multiply by the inverse.
    hint: Swap the diagonal, negate the other two entries, and divide by the determinant.
    solution: |
      **Swap, negate and divide** by $\det A = <<d>>$:
      $$A^{-1} = \frac{1}{<<d>>} <<adjugate>> = <<B>>$$
      $x = A^{-1} b = <<B @ b>>$
    example:
      given: {A: [[4, 2], [1, 1]], b: [2, 3]}
      answers: ["[[0.5, -1], [-0.5, 2]]", "[-2, 5]"]

  - id: gauss-jordan
    tags: [inverses]
    drill: |
      $$A = <<A>>$$
    given:
      a: {from: -4, to: 4, without: 0}
      b: {from: -4, to: 4}
      c: {from: -4, to: 4, without: 0}
    let:
      A: "[[1, a, b], [0, 1, c], [0, 0, 1]]"
    ask:
      - prompt: What is $A^{-1}$?
        answer: inv(A)
        mistakes:
          - name: only negated
            value: 2 * identity(3) - A
            say: Negating the entries is not enough. Clearing column 2 also changes the corner.
          - name: sign
            value: "[[1, -a, -a * c - b], [0, 1, -c], [0, 0, 1]]"
            say: Check the sign in the corner. Row 1 times column 3 of $A A^{-1}$ must be 0.
    hint: Turn $A$ into $I$ by row operations, and do the same to $I$.
    solution: |
      **Clear column 3** with row 3. The same steps turn $I$ into
      $$<<[[1, 0, -b], [0, 1, -c], [0, 0, 1]]>>$$
      **Clear column 2:** replace row 1 by $R_1 - <<a>>R_2$.
      $$A^{-1} = <<inv(A)>>$$
    example:
      given: {a: 2, b: 3, c: 4}
      answers: ["[[1, -2, 5], [0, 1, -4], [0, 0, 1]]"]

  # Rank and null space

  - tags: [subspaces]
    cards: |
      When are vectors linearly independent? ::: When the only combination of them that gives the zero vector has all coefficients 0.
      What is a basis of a space? ::: A linearly independent set of vectors that spans it.

  - id: coordinates
    tags: [subspaces]
    drill: |
      The vectors $u = <<u>>$ and $v = <<v>>$ are a basis of a plane, which contains $w = <<w>>$.
    given:
      u: {from: -2, to: 3, size: 3}
      v: {from: -2, to: 3, size: 3}
      c: {from: -3, to: 3, without: 0, size: 2}
    let:
      w: c[0] * u + c[1] * v
    require:
      - u[0] * v[1] != u[1] * v[0]
    ask:
      - prompt: Find $(a, b)$ with $w = au + bv$.
        answer: c
        mistakes:
          - name: taken as orthogonal
            value: "[dot(w, u) / dot(u, u), dot(w, v) / dot(v, v)]"
            say: Projecting on each vector works only in an orthogonal basis. Solve the system.
          - name: order reversed
            value: "[c[1], c[0]]"
            say: Give the coefficient of $u$ first.
    hint: Each entry of $w$ gives one equation in $a$ and $b$.
    solution: |
      **The first two entries** give
      $<<u[0]>>a + <<v[0]>>b = <<w[0]>>$ and $<<u[1]>>a + <<v[1]>>b = <<w[1]>>$,
      so $a = <<c[0]>>$ and $b = <<c[1]>>$. The third entry agrees, as $w$ lies in the plane.
    example:
      given: {u: [1, 0, 1], v: [1, 1, 0], c: [2, -1]}
      answers: ["[2, -1]"]

  - tags: [subspaces]
    cards: |
      What is the rank of a matrix? ::: The largest number of independent columns in it. That is also the largest number of independent rows, and the number of pivots.
      What is the null space of $A$? ::: The set of all $x$ with $Ax = 0$.
      State the rank–nullity theorem for a matrix with $n$ columns. ::: The rank and the dimension of the null space add up to $n$.

  - id: rank
    tags: [subspaces]
    drill: |
      $$A = <<A>>$$
    given:
      r: [1, 2, 2, 3]
      below: {of: [-2, -1, 1, 2], size: 3}
      top: {from: -2, to: 3, without: 0, size: 4}
      middle: {from: -2, to: 2, size: 3}
      bottom: {from: -2, to: 2, size: 2}
    let:
      U: "[[1, top[0], top[1], top[2], top[3]], [0, 1, middle[0], middle[1], middle[2]] * if(r > 1, 1, 0), [0, 0, 1, bottom[0], bottom[1]] * if(r > 2, 1, 0)]"
      A: "[[1, 0, 0], [below[0], 1, 0], [below[1], below[2], 1]] @ U"
    ask:
      - prompt: What is the rank of $A$?
        answer: r
        mistakes:
          - name: rows counted
            value: 3
            when: r < 3
            say: That is the number of rows. Some of them depend on the others.
          - name: nullity for rank
            value: 5 - r
            when: r != 2
            say: That counts the columns without a pivot.
      - prompt: What is the dimension of its null space?
        answer: 5 - r
        mistakes:
          - name: rows for columns
            value: 3 - r
            say: Subtract the rank from the number of columns, not of rows.
    hint: Eliminate, and count the rows that are not zero.
    solution: |
      **Eliminate:**
      $$<<U>>$$
      **Count the pivots:** the rank is <<r>>. The other columns are free, so the null space has the dimension $5 - <<r>> = <<5 - r>>$.
    example:
      given: {r: 2, below: [1, 2, 1], top: [1, 1, 1, 1], middle: [0, 1, 2], bottom: [0, 0]}
      answers: [2, 3]

  - id: null-space
    tags: [subspaces]
    drill: |
      $$A = <<A>>$$
    given:
      mix: {from: -2, to: 3, without: 0, size: [2, 2]}
      free: {from: -3, to: 3, without: 0, size: 2}
    let:
      R: "[[1, 0, free[0]], [0, 1, free[1]]]"
      A: mix @ R
      v: "[-free[0], -free[1], 1]"
    require:
      - det(mix) != 0
    ask:
      - prompt: Give a vector that spans the null space of $A$.
        answer: v
        up_to: scale
        mistakes:
          - name: sign
            value: "[free[0], free[1], 1]"
            say: The entries of the free column change sign when they move to the other side.
          - name: row for null vector
            value: A[0]
            say: That lies in the row space. The null space is orthogonal to every row.
    hint: Reduce $A$, and set the free variable to 1.
    solution: |
      **Reduce** $A$ by row operations:
      $$<<R>>$$
      **Set $x_3 = 1$**, since column 3 has no pivot. The rows then give $<<v>>$, and any multiple but 0 will do.
    example:
      given: {mix: [[1, 1], [1, 2]], free: [2, -1]}
      answers: ["[-2, 1, 1]"]

  # Projections

  - tags: [projections]
    cards: |
      What is the projection of $b$ onto the line through $a$? ::: $\frac{a \cdot b}{a \cdot a} a$

  - id: projection
    tags: [projections]
    drill: |
      Let $a = <<a>>$ and $b = <<b>>$.
    given:
      a: {from: -2, to: 2, size: 3}
      b: {from: -4, to: 5, size: 3}
    let:
      c: dot(a, b) / dot(a, a)
      p: c * a
    require:
      - dot(a, a) > 1 and dot(b, b) > 0
      - mod(2 * dot(a, b), dot(a, a)) == 0
    ask:
      - prompt: What is the projection of $b$ onto the line through $a$?
        answer: p
        mistakes:
          - name: not normalised
            value: dot(a, b) * a
            say: That suits a unit vector. Divide by $a \cdot a$.
          - name: length not squared
            value: dot(a, b) / norm(a) * a
            say: Divide by $a \cdot a$, the squared length.
          - name: vectors swapped
            value: dot(a, b) / dot(b, b) * b
            say: That projects $a$ onto $b$.
      - prompt: How far is $b$ from that line?
        answer: norm(b - p)
        mistakes:
          - name: root left out
            value: dot(b - p, b - p)
            say: That is the squared distance.
          - name: projection for residual
            value: norm(p)
            say: That is the length of the projection. Measure what is left of $b$.
    hint: What is left of $b$ must be orthogonal to $a$.
    solution: |
      $p = \frac{a \cdot b}{a \cdot a} a = \frac{<<dot(a, b)>>}{<<dot(a, a)>>} a = <<p>>$

      **What is left** is $b - p = <<b - p>>$, of length $<<norm(b - p)>>$.
    example:
      given: {a: [1, 1, 0], b: [3, 1, 2]}
      answers: ["[2, 2, 0]", 2.449]

  - tags: [projections]
    cards: |
      Which two properties make $P$ an orthogonal projection? ::: $P^2 = P$ and $P^\top = P$

  - id: projection-matrix
    tags: [projections]
    drill: |
      $P$ projects the plane orthogonally onto the line through $a = <<a>>$.
    given:
      a: {from: -5, to: 5, without: 0, size: 2}
    let:
      P: outer(a, a) / dot(a, a)
    ask:
      - prompt: What is $P$?
        answer: P
        mistakes:
          - name: not normalised
            value: outer(a, a)
            say: That is $a a^\top$. Divide it by $a^\top a$.
          - name: length not squared
            value: outer(a, a) / norm(a)
            say: Divide by $a^\top a$, the squared length.
      - prompt: Which matrix reflects the plane in that line?
        answer: 2 * P - identity(2)
        mistakes:
          - name: projection for reflection
            value: identity(2) - P
            say: That projects onto the perpendicular line.
          - name: sign
            value: identity(2) - 2 * P
            say: That reflects in the perpendicular line. The vector $a$ must stay as it is.
    hint: The projection lies halfway between a point and its mirror image.
    solution: |
      $$P = \frac{a a^\top}{a^\top a} = \frac{1}{<<dot(a, a)>>} <<outer(a, a)>>$$
      **Go twice as far** as the projection:
      $$2P - I = \frac{1}{<<dot(a, a)>>} <<2 * outer(a, a) - dot(a, a) * identity(2)>>$$
    example:
      given: {a: [1, 2]}
      answers: ["[[0.2, 0.4], [0.4, 0.8]]", "[[-0.6, 0.8], [0.8, 0.6]]"]

  - tags: [projections]
    cards: |
      What does Gram–Schmidt do to each vector in turn? ::: It subtracts its projections onto the earlier results, and scales what is left to length 1.
      What is the inverse of an orthogonal matrix $Q$? ::: $Q^\top$

  - id: gram-schmidt
    tags: [projections]
    drill: |
      Apply Gram–Schmidt to $a = <<a>>$ and then $b = <<b>>$.
    given:
      rows: [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]]
      signs: {of: [1, -1], size: 3}
      along: [-2, -1, 1, 2]
      across: [-1, 1, 2]
    let:
      square: "[[1, 2, 2], [2, 1, -2], [2, -2, 1]]"
      a: square[rows[0]] * signs
      rest: across * square[rows[1]] * signs
      b: along * a + rest
      q1: a / 3
    ask:
      - prompt: What is the first unit vector, $q_1$?
        answer: q1
        mistakes:
          - name: not normalised
            value: a
            say: Divide it by its length.
          - name: length not squared
            value: a / 9
            say: Divide by the length, not by its square.
      - prompt: What is the second, $q_2$?
        answer: rest / norm(rest)
        mistakes:
          - name: not normalised
            value: rest
            say: That is orthogonal to $a$, but its length is not 1.
          - name: projection left out
            value: b / norm(b)
            say: First subtract the projection of $b$ onto $q_1$.
          - name: sign
            value: (b + along * a) / norm(b + along * a)
            say: You added the projection. Subtract it.
    hint: Subtract $(q_1 \cdot b) q_1$ from $b$ before you scale it.
    solution: |
      **Scale $a$** by its length, 3: $q_1 = <<q1:fraction>>$

      **Subtract the projection**, with $q_1 \cdot b = <<3 * along>>$: $b - <<3 * along>> q_1 = <<rest>>$

      **Scale that** by its length, <<norm(rest)>>: $q_2 = <<rest / norm(rest):fraction>>$
    example:
      given: {rows: [0, 1], signs: [1, 1, 1], along: 1, across: 1}
      answers: ["[1/3, 2/3, 2/3]", "[2/3, 1/3, -2/3]"]

  # Least squares

  - tags: [least-squares]
    cards: |
      What are the normal equations for the least squares solution of $Ax = b$? ::: $A^\top A x = A^\top b$
      To what is the least squares residual, $b - Ax$, orthogonal? ::: To every column of $A$.

  - id: fit-a-line
    tags: [least-squares]
    drill: |
      Fit the line $y = c + mx$ to these points by least squares.

      <<table(["x", xs], ["y", ys])>>
    given:
      start: [0, 1]
      ys: {from: 0, to: 8, size: 4}
    let:
      xs: range(start, start + 3)
      A: transpose([[1, 1, 1, 1], xs])
      normal: transpose(A) @ A
      right: transpose(A) @ ys
      best: solve(normal, right)
      ends: (ys[3] - ys[0]) / 3
    require:
      - abs(best[1]) >= 0.5
    ask:
      - prompt: $A$ has a column of ones, then the column of $x$. What is $A^\top A$?
        answer: normal
        mistakes:
          - name: columns swapped
            value: "[[normal[1][1], normal[0][1]], [normal[0][1], 4]]"
            say: That has the column of $x$ first.
      - prompt: What is $(c, m)$?
        answer: best
        mistakes:
          - name: order reversed
            value: "[best[1], best[0]]"
            say: Give the intercept first.
          - name: end points only
            value: "[ys[0] - start * ends, ends]"
            say: That line joins the first and last points. Least squares uses them all.
    hint: Solve $A^\top A (c, m) = A^\top y$.
    solution: |
      **The normal equations** hold $n$, $\sum x$ and $\sum x^2$ on the left, and $\sum y$ and $\sum xy$ on the right:
      $$<<normal>> \begin{bmatrix} c \\ m \end{bmatrix} = <<right:column>>$$
      **Solve them:** $c = <<best[0]>>$ and $m = <<best[1]>>$
    plot:
      from: start - 0.5
      to: start + 3.5
      curves: {y: "best[0] + best[1] * x", label: fit}
      points: {x: xs, y: ys, label: data}
    example:
      given: {start: 0, ys: [1, 3, 4, 4]}
      answers: ["[[4, 6], [6, 14]]", "[1.5, 1]"]

  # Eigenvectors

  - tags: [eigenvectors]
    cards: |
      What makes $v$ an eigenvector of $A$, with the eigenvalue $\lambda$? ::: $Av = \lambda v$, and $v \ne 0$.
      Which equation gives the eigenvalues of $A$? ::: $\det(A - \lambda I) = 0$

  - id: eigenvalues
    tags: [eigenvectors]
    drill: |
      $$A = <<A>>$$
    given:
      values: {from: -3, to: 6, size: 2, distinct: true}
      p: [-2, -1, 1, 2]
      q: [-1, 1]
    let:
      high: max(values)
      low: min(values)
      V: "[[1, q], [p, 1 + p * q]]"
      A: V @ diag([high, low]) @ [[1 + p * q, -q], [-p, 1]]
      characteristic: t^2 - trace(A) * t + det(A)
    require:
      - A[1][0] != 0
      - max(abs(A[0])) <= 12 and max(abs(A[1])) <= 12
    ask:
      - prompt: What is $\det(A - tI)$?
        answer: characteristic
        variables: {t: real}
        mistakes:
          - name: diagonal only
            value: (A[0][0] - t) * (A[1][1] - t)
            say: You left out the product of the other two entries.
          - name: sign
            value: t^2 + trace(A) * t + det(A)
            say: That is $\det(A + tI)$. Subtract $t$ on the diagonal.
      - prompt: What are the eigenvalues?
        answer: "{high, low}"
        mistakes:
          - name: sign
            value: "{-high, -low}"
            say: Both signs are wrong. The eigenvalues add up to the trace.
          - name: diagonal for eigenvalues
            value: "{A[0][0], A[1][1]}"
            say: Reading the eigenvalues off the diagonal suits only a triangular matrix.
      - prompt: Give an eigenvector for the larger one.
        answer: "[1, p]"
        up_to: scale
        mistakes:
          - name: other eigenvalue
            value: "[q, 1 + p * q]"
            say: That belongs to the smaller eigenvalue.
          - name: row for null vector
            value: "[p, -1]"
            say: That points along the rows of $A - \lambda I$. The eigenvector is orthogonal to them.
    hint: An eigenvector for $\lambda$ lies in the null space of $A - \lambda I$.
    solution: |
      **Use the trace and the determinant:** $<<characteristic>>$, whose roots are $<<high>>$ and $<<low>>$.

      **Subtract the larger** on the diagonal:
      $$<<A - high * identity(2)>>$$
      This sends $<<[1, p]>>$ to 0, so that is an eigenvector. Any multiple but 0 will do.
    example:
      given: {values: [3, 1], p: 1, q: 1}
      answers: [t^2 - 4t + 3, "{3, 1}", "[1, 1]"]

  - tags: [eigenvectors]
    cards: |
      What are the sum and the product of a matrix's eigenvalues? ::: Its trace and its determinant, if you count repeated and complex eigenvalues too.

  - id: eigenvalue-rules
    tags: [eigenvectors]
    drill: |
      A $3 \times 3$ matrix $A$ has the trace <<sum(values)>>. Two of its eigenvalues are <<values[0]>> and <<values[1]>>.
    given:
      values: {from: -4, to: 5, without: 0, size: 3, distinct: true}
      c: [1, 2, 3]
    let:
      third: values[2]
      spectrum: "{values[0], values[1], third}"
    require:
      - len(spectrum^2) == 3
    ask:
      - prompt: What is the third eigenvalue?
        answer: third
        mistakes:
          - name: sign
            value: -third
            say: Check the sign. All three add up to the trace.
          - name: determinant for trace
            value: sum(values) / (values[0] * values[1])
            say: The trace is the sum of the eigenvalues, not their product.
      - prompt: What is $\det A$?
        answer: values[0] * values[1] * third
        mistakes:
          - name: trace for determinant
            value: sum(values)
            say: That is their sum. The determinant is their product.
      - prompt: What are the eigenvalues of $A^2 - <<c>>I$?
        answer: spectrum^2 - c
        mistakes:
          - name: not squared
            value: spectrum - c
            say: Applying $A$ twice multiplies by the eigenvalue twice.
          - name: shift left out
            value: spectrum^2
            say: Subtracting $<<c>>I$ lowers each eigenvalue by <<c>>.
    hint: Apply $A^2 - <<c>>I$ to an eigenvector of $A$.
    solution: |
      **They add up to the trace:** $<<sum(values)>> - <<values[0]>> - <<values[1]>> = <<third>>$

      **They multiply to the determinant:** $<<prod(values)>>$

      **The eigenvectors stay**, and each $\lambda$ becomes $\lambda^2 - <<c>>$: $<<spectrum^2 - c>>$
    example:
      given: {values: [1, 2, -3], c: 2}
      answers: [-3, -6, "{-1, 2, 7}"]

  - tags: [eigenvectors]
    cards: |
      When is an $n \times n$ matrix diagonalisable? ::: When it has $n$ linearly independent eigenvectors.
      $A = V D V^{-1}$. What is $A^k$? ::: $V D^k V^{-1}$

  - id: matrix-power
    tags: [eigenvectors]
    drill: |
      $A$ has the eigenvectors $u = <<u>>$ and $v = <<v>>$, with the eigenvalues <<values[0]>> and <<values[1]>>. Let $w = <<w>>$.
    given:
      p: [-2, -1, 1, 2]
      q: [-1, 1]
      c: {of: [-2, -1, 1, 2, 3], size: 2}
      values: {of: [-2, -1, 1, 2, 3], size: 2, distinct: true}
      k: [3, 4]
    let:
      u: "[1, p]"
      v: "[q, 1 + p * q]"
      V: transpose([u, v])
      w: V @ c
    ask:
      - prompt: Find $(a, b)$ with $w = au + bv$.
        answer: c
        mistakes:
          - name: not inverted
            value: V @ w
            say: You multiplied by the matrix of eigenvectors. Solve the system with it.
      - prompt: What is $A^{<<k>>} w$?
        answer: V @ (values^k * c)
        mistakes:
          - name: coordinates given
            value: values^k * c
            say: Those are its coefficients on $u$ and $v$. Add the two vectors up.
          - name: power left out
            value: V @ (values * c)
            say: That is $Aw$. Raise each eigenvalue to the power <<k>>.
    hint: Each time, $A$ multiplies an eigenvector by its eigenvalue.
    solution: |
      **Split $w$:** $w = <<c[0]>>u + <<c[1]>>v$

      **Multiply each part** by its eigenvalue <<k>> times:
      $<<values[0]^k * c[0]>>u + <<values[1]^k * c[1]>>v = <<V @ (values^k * c)>>$
    example:
      given: {p: 1, q: 1, c: [1, 2], values: [2, -1], k: 3}
      answers: ["[1, 2]", "[6, 4]"]

  # Symmetric matrices

  - tags: [definiteness]
    cards: |
      What does the spectral theorem say about a real symmetric matrix? ::: Its eigenvalues are real, and it has an orthonormal basis of eigenvectors.
      When is a symmetric matrix $A$ positive definite? ::: When $x^\top A x > 0$ for every $x \ne 0$, or equally when all its eigenvalues are positive.

  - id: quadratic-form
    tags: [definiteness]
    drill: |
      Let $q(x, y) = <<a>>x^2 + <<2 * b>>xy + <<c>>y^2$.
    given:
      a: {from: -5, to: 6, without: 0}
      b: {from: -3, to: 3, without: 0}
      c: {from: -5, to: 6, without: 0}
    let:
      A: "[[a, b], [b, c]]"
      d: det(A)
      by_sign: if(a > 0, "positive definite", "negative definite")
      kind: if(d < 0, "indefinite", by_sign)
    require:
      - d != 0
      - a * c > 0
    ask:
      - prompt: Which symmetric matrix $A$ has this quadratic form?
        answer: A
        mistakes:
          - name: factor of 2
            value: "[[a, 2 * b], [2 * b, c]]"
            say: The coefficient of $xy$ is shared between two entries. Halve it.
      - prompt: Which kind of matrix is $A$?
        answer: <<kind>>
        options: [positive definite, negative definite, indefinite]
        mistakes:
          - name: diagonal only
            value: <<by_sign>>
            when: d < 0
            say: The diagonal does not decide it. The determinant is negative.
          - name: signs of entries
            value: indefinite
            when: d > 0
            say: The determinant is positive, so both eigenvalues have the same sign.
    hint: The determinant is the product of the two eigenvalues.
    solution: |
      **Halve the mixed term:**
      $$A = <<A>>$$
      $\det A = <<d>>$, so the eigenvalues have <<if(d < 0, "opposite signs", "the same sign, that of the diagonal")>>: $A$ is <<kind>>.
    example:
      given: {a: 2, b: 3, c: 1}
      answers: ["[[2, 3], [3, 1]]", indefinite]

  - tags: [definiteness]
    cards: |
      What is Sylvester's criterion? ::: A symmetric matrix is positive definite exactly when all its top left square blocks have positive determinants.

  - id: make-it-definite
    tags: [definiteness]
    drill: |
      $$A = \begin{bmatrix} <<a>> & <<b>> \\ <<b>> & x \end{bmatrix}$$
    given:
      a: [1, 2, 3, 4, 5, 8]
      b: {from: -6, to: 6, without: 0}
    let:
      least: b^2 / a
    ask:
      - prompt: For which $x$ is $A$ positive definite?
        answer: x > least
        mistakes:
          - name: diagonal only
            value: x > 0
            say: A positive diagonal is not enough. The determinant must be positive too.
          - name: comparison reversed
            value: x < least
            say: There the determinant is negative.
          - name: not squared
            value: x > abs(b) / a
            when: abs(b) > 1
            say: The entry off the diagonal counts twice, so it is squared.
    hint: Use Sylvester's criterion.
    solution: |
      The top left entry is positive. **The determinant** must be too:
      $<<a>>x - <<b^2>> > 0$, so $x > <<least:fraction>>$
    example:
      given: {a: 2, b: 4}
      answers: [x > 8]

  # SVD and PCA

  - tags: [svd]
    cards: |
      In the singular value decomposition $A = U \Sigma V^\top$, what are the three factors? ::: $U$ and $V$ are orthogonal. $\Sigma$ is diagonal, with the singular values, which are never negative, from the largest down.
      How do the singular values of $A$ relate to $A^\top A$? ::: They are the square roots of its eigenvalues.

  - id: singular-values
    tags: [svd]
    drill: |
      $$A = <<A>>$$
    given:
      a: {from: -5, to: 5, without: 0}
      b: {from: -5, to: 5, without: 0}
    let:
      A: "[[a, b], [-b, -a]]"
      G: transpose(A) @ A
      singular: "{abs(a + b), abs(a - b)}"
    require:
      - abs(a) != abs(b)
    ask:
      - prompt: What is $A^\top A$?
        answer: G
        mistakes:
          - name: not transposed
            value: A @ A
            say: That is $A^2$. Transpose the first factor.
          - name: entry by entry
            value: A * A
            say: You squared each entry. Take the dot products of the columns.
      - prompt: What are the singular values of $A$?
        answer: singular
        mistakes:
          - name: root left out
            value: singular^2
            say: Those are the eigenvalues of $A^\top A$. Take their roots.
    hint: Find the eigenvalues of $A^\top A$. Try the vectors $(1, 1)$ and $(1, -1)$.
    solution: |
      $$A^\top A = <<G>>$$
      **Its eigenvalues** are $<<(a + b)^2>>$, for $(1, 1)$, and $<<(a - b)^2>>$, for $(1, -1)$. **Their roots** are $<<abs(a + b)>>$ and $<<abs(a - b)>>$.
    example:
      given: {a: 3, b: 1}
      answers: ["[[10, 6], [6, 10]]", "{4, 2}"]

  - tags: [svd]
    cards: |
      How do you get the best approximation of rank $k$ to a matrix? ::: Keep the $k$ largest singular values in its SVD, and set the others to 0.
      What is the Frobenius norm, in terms of singular values? ::: The root of the sum of their squares.

  - id: low-rank
    tags: [svd]
    drill: |
      A matrix $A$ has the singular values <<join(s, ", ")>>. $B$ is its best approximation of rank <<k>>.
    given:
      drawn: {from: 1, to: 10, size: 4, distinct: true}
      k: [1, 2]
    let:
      s: -sort(-drawn)
      dropped: s[s < s[k - 1]]
    ask:
      - prompt: What is the spectral norm of $A - B$, its largest singular value?
        answer: s[k]
        mistakes:
          - name: off by one
            value: s[k - 1]
            say: That singular value is still in $B$.
          - name: Frobenius for spectral
            value: norm(dropped)
            say: That is the Frobenius norm.
      - prompt: What is the Frobenius norm of $A - B$?
        answer: norm(dropped)
        mistakes:
          - name: not squared
            value: sum(dropped)
            say: Add the squares, and take the root.
          - name: root left out
            value: sum(dropped^2)
            say: That is the squared norm.
    hint: $A - B$ has the singular values that $B$ dropped.
    solution: |
      **$B$ drops** the singular values <<join(dropped, ", ")>>, and the largest of these is <<s[k]>>.

      $\|A - B\|_F = \sqrt{<<join(dropped^2, " + ")>>} = <<norm(dropped)>>$
    plot:
      title: Singular values
      bars: {x: "range(1, 4)", y: s}
    example:
      given: {drawn: [3, 9, 4, 7], k: 2}
      answers: [4, 5]

  - tags: [svd]
    cards: |
      What are the principal components of a data set? ::: The eigenvectors of its covariance matrix, from the largest eigenvalue down. Each eigenvalue is the variance along its component.
      Why is data centred before PCA? ::: Otherwise the first component tends to point at the mean, not along the spread.

  - id: pca
    tags: [svd]
    drill: |
      A data set has this covariance matrix.
      $$C = <<C>>$$
    given:
      p: {from: -3, to: 3, without: 0}
      q: [1, 2]
      extra: [1, 2]
      low: {from: 1, to: 5}
    let:
      v: "[q, p]"
      C: low * identity(2) + extra * outer(v, v)
      high: low + extra * dot(v, v)
    require:
      - gcd(abs(p), q) == 1
    ask:
      - prompt: What is the variance along the first principal component?
        answer: high
        mistakes:
          - name: diagonal for eigenvalues
            value: max(diag(C))
            say: That is the variance along an axis. A slanted direction has more.
          - name: other eigenvalue
            value: low
            say: That is the smaller eigenvalue.
      - prompt: Give the direction of that component.
        answer: v
        up_to: scale
        mistakes:
          - name: other eigenvalue
            value: "[-p, q]"
            say: That is the second component, with the least variance.
      - prompt: What share of the total variance does it explain?
        answer: high / (high + low)
        type: probability
        mistakes:
          - name: squared again
            value: high^2 / (high^2 + low^2)
            say: The eigenvalues are variances already. Do not square them.
          - name: other eigenvalue
            value: low / (high + low)
            say: That is the share that it leaves out.
    hint: Find the largest eigenvalue of $C$, and its eigenvector.
    solution: |
      **The eigenvalues** solve $t^2 - <<trace(C)>>t + <<det(C)>> = 0$, so they are <<high>> and <<low>>.

      **The direction** is $<<v>>$, which $C - <<high>>I$ sends to 0.

      **Its share** is $\frac{<<high>>}{<<high>> + <<low>>} = <<high / (high + low)>>$.
    example:
      given: {p: 2, q: 1, extra: 1, low: 1}
      answers: [6, "[1, 2]", 6/7]
