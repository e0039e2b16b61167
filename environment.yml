# From this folder: conda env create -f environment.yml && conda activate workbench && workbench lab
name: workbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.16
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - numba>=0.62,<0.69
  - numpy>=2.1
  - pandas>=2.2.3
  - scipy>=1.15
  - pip
  - pip:
      - .
