"""The classifiers, one to a file, as the textbook gives them.

They have scikit-learn's shape: options go to the constructor, `fit` learns the attributes whose
names end in an underscore, and arrays have a row for each point. docs/architecture.md gives an
order to read them in.
"""

from boundary_lab.models.bayes import BayesClassifier
from boundary_lab.models.densities import Mixture
from boundary_lab.models.forest import RandomForestClassifier
from boundary_lab.models.gaussian import GaussianClassifier
from boundary_lab.models.knn import KNeighborsClassifier
from boundary_lab.models.logistic import LogisticRegression
from boundary_lab.models.network import MLPClassifier
from boundary_lab.models.parzen import ParzenClassifier
from boundary_lab.models.perceptron import Perceptron
from boundary_lab.models.svm import SupportVectorClassifier
from boundary_lab.models.tree import DecisionTreeClassifier

__all__ = [
    "BayesClassifier",
    "DecisionTreeClassifier",
    "GaussianClassifier",
    "KNeighborsClassifier",
    "LogisticRegression",
    "MLPClassifier",
    "Mixture",
    "ParzenClassifier",
    "Perceptron",
    "RandomForestClassifier",
    "SupportVectorClassifier",
]
