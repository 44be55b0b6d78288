"""Several rows for each patient, whose features say who it is and nothing of their class."""

import numpy as np
import pandas as pd


def visits(patients=60, each=5, seed=0):
    random = np.random.default_rng(seed)
    patient = np.repeat(np.arange(patients), each)
    own = random.normal(size=(patients, 3))[patient]
    features = (own + 0.02 * random.normal(size=own.shape)).round(3)
    table = pd.DataFrame(features, columns=["pulse", "glucose", "sodium"])
    table.insert(0, "patient_id", 7001 + 3 * patient)
    return table.assign(diagnosis=np.array(["well", "sick"])[patient % 2])
