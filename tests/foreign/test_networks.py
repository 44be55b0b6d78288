import numpy as np
import pytest

import boundary_lab as bl
from boundary_lab.foreign import adapt
from tests.support.pytorch import pytorch

pytestmark = pytest.mark.long
NAMES = np.array(["wren", "gull", "owl"])


@pytest.fixture(scope="module")
def torch():
    return pytorch()


@pytest.fixture(scope="module")
def trained(torch, table):
    """Gives a network of logits, with so many outputs, that is left in training mode."""
    nn, X, y = torch.nn, torch.tensor(table[0].to_numpy()).float(), torch.tensor(table[1])

    def train(outputs, loss=nn.functional.binary_cross_entropy_with_logits):
        torch.manual_seed(0)
        layers = nn.Linear(2, 8), nn.BatchNorm1d(8), nn.Tanh(), nn.Dropout(0.2)
        network = nn.Sequential(*layers, nn.Linear(8, outputs))
        optimiser = torch.optim.Adam(network.parameters(), 0.05)
        for _ in range(60):
            optimiser.zero_grad()
            if outputs == 1:
                loss(network(X)[:, 0], (y == 1).float()).backward()
            else:
                nn.functional.cross_entropy(network(X), y).backward()
            optimiser.step()
        return network

    return train


def logits_of(torch, network):
    def logits(rows):
        with torch.no_grad():
            return network.eval()(torch.tensor(rows).to(network[0].weight.dtype))

    return logits


@pytest.mark.parametrize("last", ["Identity", "Softmax", "LogSoftmax"])
def test_logits_and_their_softmax_give_the_same(torch, trained, table, shows, last):
    (X, y), network = table, trained(3)
    model = torch.nn.Sequential(network, getattr(torch.nn, last)(dim=1))
    shows(model, X, NAMES[y], NAMES, lambda rows: logits_of(torch, network)(rows).softmax(dim=1))


@pytest.mark.parametrize("last", ["Identity", "Sigmoid"])
def test_one_output(torch, trained, table, shows, last):
    (X, y), network = table, trained(1).double()
    model = torch.nn.Sequential(network, getattr(torch.nn, last)(), torch.nn.Flatten(0))
    X, y = torch.tensor(X.to_numpy()), torch.tensor(y == 1).float()[:, None]
    shows(model, X, y, [0, 1], lambda rows: logits_of(torch, network)(rows).sigmoid()[:, 0])


def test_a_module_in_training_is_drawn_as_in_evaluation_and_stays_as_it_was(torch, trained, table):
    network = trained(3)
    network.kept = network(torch.ones(4, 2))
    state, random = {k: v.clone() for k, v in network.state_dict().items()}, torch.get_rng_state()
    regions = bl.regions(network, table[0])
    assert all(part.training for part in network.modules())
    assert all(torch.equal(value, state[key]) for key, value in network.state_dict().items())
    assert torch.equal(random, torch.get_rng_state())
    assert regions == bl.regions(network.eval(), table[0])


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_half_precision(torch, trained, table, dtype):
    network = torch.nn.Sequential(trained(3), torch.nn.Softmax(dim=1))
    whole, half = adapt(network), adapt(network.to(getattr(torch, dtype))).study(table[0])
    assert (half.predict(table[0]) == whole.predict(table[0])).mean() > 0.98
    assert half.predict_proba(table[0]).sum(axis=1) == pytest.approx(1, abs=0.02)


def test_logits_that_lie_between_0_and_1_are_no_probabilities(torch, table):
    line = torch.nn.Linear(2, 1)
    line.load_state_dict({"weight": torch.tensor([[0.01, 0]]), "bias": torch.tensor([0.2])})
    model = adapt(line).study(table[0])
    assert model.predict_proba([[0, 0]])[0, 1] == pytest.approx(1 / (1 + np.exp(-0.2)))


def test_a_regression_on_0_and_1_is_not_taken_for_a_logit(torch, trained, table):
    with pytest.raises(ValueError, match="may be a logit or a regression"):
        bl.plot(trained(1, torch.nn.functional.mse_loss), table[0], table[1] == 1)


def test_a_modules_own_predict_decides(torch, trained, table):
    X, network = table[0], trained(3).eval()

    class Usual(torch.nn.Sequential):
        def predict(self, x):
            return self(x).argmax(dim=1)

    class Cautious(torch.nn.Sequential):
        def predict(self, x):
            return self(torch.from_numpy(x).float()).softmax(dim=1)[:, 1] > 0.9

    shares = adapt(Usual(network)).study(X).predict_proba(X)
    assert shares == pytest.approx(logits_of(torch, network)(X.to_numpy()).softmax(dim=1).numpy())
    assert adapt(Cautious(network)).predict(X).tolist() == (shares[:, 1] > 0.9).tolist()


def test_a_function_may_give_a_tensor(torch, trained, table):
    X, network = table[0].to_numpy(), trained(3).eval()
    assert bl.regions(lambda rows: network(torch.tensor(rows).float()), X) == bl.regions(network, X)


def test_what_a_network_cannot_take_or_give_is_said(torch, trained, table):
    with pytest.raises(ValueError, match="gave a tuple"):
        bl.plot(torch.nn.GRU(2, 3), table[0])
    with pytest.raises(ValueError, match="takes numbers"):
        bl.plot(trained(3), table[0].assign(mass="heavy"))
