# One mirror. Its settings are the secret "mirror", made from its folder from `mirrorwarp init`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - mirror.yaml
  - services.yaml
images:
  - name: mirrorwarp-game
    newName: mirrorwarp-game # Where you pushed the image.
    newTag: "1"
