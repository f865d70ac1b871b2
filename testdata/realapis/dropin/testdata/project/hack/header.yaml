# Copyright YEAR The Example Authors.
