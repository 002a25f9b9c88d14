# The site's form fills these fields by their id, and `marbre correct` reads them by their label.
name: Signaler une erreur
description: Un chiffre, une donnée ou une phrase à corriger, ou une mise à jour à proposer.
title: "Signalement : "
body:
  - type: markdown
    attributes:
      value: Le lien « Signaler une erreur » de chaque article et de chaque chiffre remplit ce formulaire pour vous.
  - type: input
    id: nature
    attributes:
      label: Nature
      description: Écrivez « chiffre », « formulation » ou « mise à jour ».
      placeholder: chiffre
    validations:
      required: true
  - type: input
    id: article
    attributes:
      label: Article
      description: Son nom ou son adresse.
  - type: input
    id: study
    attributes:
      label: Étude
      description: Son nom, tel qu’il figure dans l’adresse de sa page de données.
  - type: input
    id: version
    attributes:
      label: Version
      description: Le numéro de la version des données que vous avez consultée.
  - type: input
    id: figure
    attributes:
      label: Chiffre
  - type: input
    id: value
    attributes:
      label: Valeur affichée
  - type: input
    id: credit
    attributes:
      label: Nom à citer
      description: Sans nom, l’avis de correction ne mentionnera personne.
  - type: textarea
    id: description
    attributes:
      label: Description
      description: >-
        Dites ce qui est faux et ce qu’il faudrait lire. Pour une donnée, citez le fichier et la ligne.
        Ce texte pourra être publié dans l’avis de correction.
    validations:
      required: true
