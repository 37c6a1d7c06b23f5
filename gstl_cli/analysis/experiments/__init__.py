"""The paper's experiments on made-up data, where the true shift is known."""
