#pragma once

namespace gx::test {

/// A lesson with a control, a question and an animation.
constexpr const char* sums = R"(# Sums

## Add
run: reduce values=1,2,3 type=i32
controls: values

The sum is {out.result}, in a {{brace}.

## Guess
run: reduce values=4,5 type=i32 op=product
predict: out.result
choice: nine => 9
choice: twenty => 20

What is it?
---
It is {out.result}, and {out.nothing}.

## Watch
run: scan values=1,2,3,4 type=i32
view: steps
kernel: hillis-steele
frame: 1

Go on.
)";

}  // namespace gx::test
